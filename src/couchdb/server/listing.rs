//! Reading the databases that a node keeps for itself: its shard maps, its list of members and its shard copies.

use reqwest::Method;
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};

use crate::couchdb::client::{Couch, Error};

const PAGE: usize = 200;

#[derive(Deserialize)]
struct Rows {
    rows: Vec<Row>,
}

#[derive(Deserialize)]
struct Row {
    key: String,
    #[serde(default)]
    value: Value,
    #[serde(default)]
    doc: Value,
}

impl Couch {
    /// The documents whose ids begin with `prefix`, less design documents. `path` ends in `_all_docs` or the like.
    pub(super) async fn documents<T: DeserializeOwned>(&self, path: [&str; 2], prefix: &str) -> Result<Vec<T>, Error> {
        let (mut documents, mut last, mut limit) = (Vec::new(), None::<String>, PAGE);
        loop {
            let request = self
                .local(Method::GET, &path)
                .query("include_docs", "true")
                .query("include_system", "true")
                .query("start_key", &json!(last.as_deref().unwrap_or(prefix)).to_string())
                .query("end_key", &json!(format!("{prefix}{}", char::MAX)).to_string())
                .query("limit", &limit.to_string());
            let rows = match request.json(&[200]).await {
                Ok(Rows { rows }) => rows,
                // The page may have been larger than a reply may be.
                Err(Error::Unreachable(_)) if limit > 2 => {
                    limit = (limit / 10).max(2);
                    continue;
                }
                Err(error) => return Err(error),
            };
            let is_last_page = rows.len() < limit;
            for Row { key, doc, .. } in rows {
                if last.as_ref() != Some(&key) && !key.starts_with("_design/") && !doc.is_null() {
                    documents.push(serde_json::from_value(doc).map_err(|_| Error::Garbled(path[1].into()))?);
                }
                last = Some(key);
            }
            if is_last_page {
                return Ok(documents);
            }
            // One large document or slow reply must not leave the rest to be read one at a time.
            limit = (limit * 2).min(PAGE);
        }
    }

    /// The revision of each database's shard map, or `None` where this node has none.
    pub(super) async fn map_revisions(&self, databases: &[&str]) -> Result<Vec<Option<String>>, Error> {
        let keys = json!({"keys": databases});
        let Rows { rows } = self.local(Method::POST, &["_dbs", "_all_docs"]).body(&keys).json(&[200]).await?;
        let revision = |row: Row| row.value["rev"].as_str().filter(|_| row.value["deleted"] != true).map(Into::into);
        Ok(rows.into_iter().map(revision).collect())
    }
}
