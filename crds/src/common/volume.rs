//! Volume sources, under Kubernetes' own rules. Each serializes as it stands in a pod's `volumes`.

use std::collections::HashSet;

use super::{Quantity, Scalar, names, non_empty, rules::*, spec_struct, validate_choice};
use crate::{Access, At, Findings, finding::quoted};

crate::declare_rules! {
    SOURCE_COUNT = Error "volume/source-count" "A volume names no source, or several.";
    SOURCE_REFUSED = Error "volume/source-refused" "A volume's source is one that Plimsoll does not mount.";
    PATH_INVALID = Error "volume/path-invalid" "A path leaves its volume, is used twice, or is one that Kubernetes refuses.";
}

const HOST_PATH_TYPES: &[&str] =
    &["DirectoryOrCreate", "Directory", "FileOrCreate", "File", "Socket", "CharDevice", "BlockDevice"];

spec_struct! {
    /// Where files come from, as in a pod's volume. Name exactly one source.
    pub struct VolumeSource {
        /// A ConfigMap in this namespace.
        pub config_map: ConfigMapSource,
        /// A Secret in this namespace.
        pub secret: SecretSource,
        /// Several ConfigMaps and Secrets in one folder.
        pub projected: Projected,
        /// A path on the Node.
        pub host_path: HostPath,
        /// An empty folder.
        pub empty_dir: EmptyDir,
        /// A claim in this namespace.
        pub persistent_volume_claim: ClaimSource,
    }
}

spec_struct! {
    pub struct ConfigMapSource {
        /// The ConfigMap's name.
        pub name: String,
        /// The keys to show. Default: all, under their own names.
        pub items: Vec<Item>,
        /// The files' permissions.
        pub default_mode: i64,
        /// Whether the pod starts without it.
        pub optional: bool,
    }
}

spec_struct! {
    pub struct SecretSource {
        /// The Secret's name.
        pub secret_name: String,
        /// The keys to show. Default: all, under their own names.
        pub items: Vec<Item>,
        /// The files' permissions.
        pub default_mode: i64,
        /// Whether the pod starts without it.
        pub optional: bool,
    }
}

spec_struct! {
    pub struct Item {
        /// The key.
        pub key: String,
        /// The file's path within the volume.
        pub path: String,
        /// The file's permissions.
        pub mode: i64,
    }
}

spec_struct! {
    pub struct Projected {
        /// The objects to show.
        pub sources: Vec<Projection>,
        /// The files' permissions.
        pub default_mode: i64,
    }
}

spec_struct! {
    pub struct Projection {
        /// A ConfigMap in this namespace.
        pub config_map: ProjectedKeys,
        /// A Secret in this namespace.
        pub secret: ProjectedKeys,
        /// Refused: Plimsoll's pods get no token.
        pub service_account_token: Scalar,
        /// Refused: use a ConfigMap.
        #[serde(rename = "downwardAPI")]
        pub downward_api: Scalar,
        /// Refused: use a ConfigMap.
        pub cluster_trust_bundle: Scalar,
    }
}

spec_struct! {
    pub struct ProjectedKeys {
        /// The object's name.
        pub name: String,
        /// The keys to show. Default: all, under their own names.
        pub items: Vec<Item>,
        /// Whether the pod starts without it.
        pub optional: bool,
    }
}

spec_struct! {
    pub struct HostPath {
        /// The absolute path.
        pub path: String,
        /// What must be there, such as `Directory` or `File`.
        pub r#type: String,
    }
}

spec_struct! {
    pub struct EmptyDir {
        /// `Memory`, or empty for the Node's disk.
        pub medium: String,
        /// The most that it may hold.
        pub size_limit: Scalar,
    }
}

spec_struct! {
    pub struct ClaimSource {
        /// The claim's name.
        pub claim_name: String,
        /// Whether it is mounted read-only.
        pub read_only: bool,
    }
}

impl VolumeSource {
    /// The fields that are set, by their name in a manifest.
    pub fn given(&self) -> impl Iterator<Item = &'static str> {
        [
            ("configMap", self.config_map.is_some()),
            ("secret", self.secret.is_some()),
            ("projected", self.projected.is_some()),
            ("hostPath", self.host_path.is_some()),
            ("emptyDir", self.empty_dir.is_some()),
            ("persistentVolumeClaim", self.persistent_volume_claim.is_some()),
        ]
        .into_iter()
        .filter_map(|(field, is_given)| is_given.then_some(field))
    }

    pub fn validate(&self, at: At, findings: &mut Findings) {
        validate_one_source(self.given().count(), at, findings);
        if let Some(ConfigMapSource { name, items, default_mode, .. }) = &self.config_map {
            let at = at.key("configMap");
            names::validate_required_name(name.as_deref(), "a ConfigMap in this namespace", at.key("name"), findings);
            validate_items(items, &mut HashSet::new(), at, findings);
            validate_mode(*default_mode, at.key("defaultMode"), findings);
        }
        if let Some(SecretSource { secret_name: name, items, default_mode, .. }) = &self.secret {
            let (at, what) = (at.key("secret"), "a Secret in this namespace");
            names::validate_required_name(name.as_deref(), what, at.key("secretName"), findings);
            validate_items(items, &mut HashSet::new(), at, findings);
            validate_mode(*default_mode, at.key("defaultMode"), findings);
        }
        if let Some(projected) = &self.projected {
            projected.validate(at.key("projected"), findings);
        }
        if let Some(host_path) = &self.host_path {
            host_path.validate(at.key("hostPath"), findings);
        }
        if let Some(EmptyDir { medium, size_limit }) = &self.empty_dir {
            let at = at.key("emptyDir");
            if let Some(medium) = non_empty(medium) {
                validate_choice(medium, &["Memory"], at.key("medium"), findings);
            }
            if let Some(limit) = size_limit {
                Quantity::validate(limit, at.key("sizeLimit"), findings);
            }
        }
        if let Some(claim) = &self.persistent_volume_claim {
            let (at, what) = (at.key("persistentVolumeClaim"), "a claim in this namespace");
            names::validate_required_name(claim.claim_name.as_deref(), what, at.key("claimName"), findings);
        }
    }

    /// Mounting anything takes the permission to create pods, and a Secret the permission to read it.
    pub fn access(&self, at: At, access: &mut Vec<Access>) {
        access.push(Access::create_pods(at));
        let secret = self.secret.as_ref().and_then(|secret| secret.secret_name.as_deref());
        access.extend(Access::read_secret(secret, at.key("secret").key("secretName")));
        for (index, source) in self.projected.iter().flat_map(|all| all.sources.iter().flatten()).enumerate() {
            let name = source.secret.as_ref().and_then(|secret| secret.name.as_deref());
            access.extend(Access::read_secret(
                name,
                at.key("projected").key("sources").index(index).key("secret").key("name"),
            ));
        }
    }
}

impl Projected {
    fn validate(&self, at: At, findings: &mut Findings) {
        validate_mode(self.default_mode, at.key("defaultMode"), findings);
        let (list, mut paths) = (at.key("sources"), HashSet::new());
        for (index, source) in self.sources.iter().flatten().enumerate() {
            let at = list.index(index);
            let mut count = 0;
            for (field, keys) in [("configMap", &source.config_map), ("secret", &source.secret)] {
                let (Some(keys), at) = (keys, at.key(field)) else { continue };
                names::validate_required_name(keys.name.as_deref(), "one in this namespace", at.key("name"), findings);
                validate_items(&keys.items, &mut paths, at, findings);
                count += 1;
            }
            let refused = [
                ("serviceAccountToken", &source.service_account_token),
                ("downwardAPI", &source.downward_api),
                ("clusterTrustBundle", &source.cluster_trust_bundle),
            ];
            for (field, _) in refused.iter().filter(|(_, given)| given.is_some()) {
                let message = format!("Plimsoll does not project {field}");
                findings.add(SOURCE_REFUSED, at.key(field), message, "put the files in a ConfigMap or a Secret");
                count += 1;
            }
            validate_one_source(count, at, findings);
        }
    }
}

impl HostPath {
    pub fn validate(&self, at: At, findings: &mut Findings) {
        match self.path.as_deref() {
            None | Some("") => findings.add(REQUIRED, at.key("path"), "no path is given", "name one on the Node"),
            Some(path) if !path.starts_with('/') || path.contains('\0') || steps_back(path) => {
                let message = format!("{} is not a plain absolute path", quoted(path));
                findings.add(PATH_INVALID, at.key("path"), message, "start it with a slash, and use no `..`");
            }
            Some(_) => {}
        }
        if let Some(given) = non_empty(&self.r#type) {
            validate_choice(given, HOST_PATH_TYPES, at.key("type"), findings);
        }
    }
}

fn validate_one_source(count: usize, at: At, findings: &mut Findings) {
    match count {
        0 => findings.add(SOURCE_COUNT, at, "no source is named", "name one, such as `configMap` or `secret`"),
        1 => {}
        _ => findings.add(SOURCE_COUNT, at, format!("{count} sources are named"), "keep one of them"),
    }
}

fn validate_items<'a>(items: &'a Option<Vec<Item>>, paths: &mut HashSet<&'a str>, parent: At, findings: &mut Findings) {
    let list = parent.key("items");
    for (index, item) in items.iter().flatten().enumerate() {
        let (at, path) = (list.index(index), item.path.as_deref().unwrap_or_default());
        names::validate_secret_key(item.key.as_deref().unwrap_or_default(), at.key("key"), findings);
        if validate_inner_path(path, at.key("path"), findings) && !paths.insert(path) {
            let message = format!("an earlier item is also at {}", quoted(path));
            findings.add(PATH_INVALID, at.key("path"), message, "give each its own path");
        }
        validate_mode(item.mode, at.key("mode"), findings);
    }
}

/// Returns whether `path` names something inside a folder.
pub fn validate_inner_path(path: &str, at: At, findings: &mut Findings) -> bool {
    let help = "write a relative path with no `..`, such as tls/ca.crt";
    if path.is_empty() {
        findings.add(REQUIRED, at, "no path is given", help);
    } else if path.starts_with('/') || path.starts_with("..") || path.contains('\0') || steps_back(path) {
        findings.add(PATH_INVALID, at, format!("{} does not stay inside its folder", quoted(path)), help);
    } else {
        return true;
    }
    false
}

fn steps_back(path: &str) -> bool {
    path.split('/').any(|step| step == "..")
}

fn validate_mode(mode: Option<i64>, at: At, findings: &mut Findings) {
    if let Some(mode) = mode.filter(|mode| !(0..=0o777).contains(mode)) {
        let help = "write one from 0 to 511; octal needs a leading zero, so 0600 is 384";
        findings.add(OUT_OF_RANGE, at, format!("{mode} is not a file mode"), help);
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn read(source: Value) -> VolumeSource {
        serde_json::from_value(source).unwrap()
    }

    #[test]
    fn each_fault_is_found_at_its_field() {
        let item = |path: &str| json!([{"key": "k", "path": path}]);
        let twice =
            json!([{"secret": {"name": "a", "items": item("f")}}, {"configMap": {"name": "b", "items": item("f")}}]);
        let cases = [
            (json!({"secret": {"secretName": "a", "defaultMode": 384, "items": item("a/b")}}), ""),
            (json!({"hostPath": {"path": "/a..b", "type": ""}}), ""),
            (json!({}), "spec"),
            (json!({"emptyDir": {}, "configMap": {"name": "a"}}), "spec"),
            (json!({"secret": {}}), "spec.secret.secretName"),
            (json!({"configMap": {"name": "a", "defaultMode": 600}}), "spec.configMap.defaultMode"),
            (json!({"configMap": {"name": "a", "items": item("a/../../b")}}), "spec.configMap.items[0].path"),
            (json!({"projected": {"sources": twice}}), "spec.projected.sources[1].configMap.items[0].path"),
            (json!({"projected": {"sources": [{"downwardAPI": {}}]}}), "spec.projected.sources[0].downwardAPI"),
            (json!({"hostPath": {"path": "/a/../b"}}), "spec.hostPath.path"),
            (json!({"hostPath": {"path": "/a", "type": "Folder"}}), "spec.hostPath.type"),
            (json!({"emptyDir": {"sizeLimit": "1GB"}}), "spec.emptyDir.sizeLimit"),
            (json!({"persistentVolumeClaim": {}}), "spec.persistentVolumeClaim.claimName"),
        ];
        for (source, field) in cases {
            let mut findings = Findings::default();
            read(source.clone()).validate(At::SPEC, &mut findings);
            let found: Vec<_> = findings.0.iter().map(|finding| finding.field.to_string()).collect();
            assert_eq!(found.join(" "), field, "{source}");
        }
    }

    #[test]
    fn a_projected_secret_must_be_readable() {
        let mut access = Vec::new();
        read(json!({"projected": {"sources": [{"secret": {"name": "keys"}}]}})).access(At::SPEC, &mut access);
        let asked: Vec<_> = access.iter().map(|access| (access.verb, access.name.as_deref())).collect();
        assert_eq!(asked, [("create", None), ("get", Some("keys"))]);
    }
}
