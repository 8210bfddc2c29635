//! The verdict on one object.

use plimsoll_crds::{About, At, Checked, Envelope, Finding, Findings, extent, quoted};
use serde_json::json;

use super::{
    Judged, Previous, duplicates,
    identify::{identify, lost_manifest},
};
use crate::{
    engine::Controller,
    kinds,
    manifests::{
        Object, Source,
        rules::{OTHER_NAMESPACE, SPEC_TOO_LARGE},
    },
    report::{Diagnostic, Placing},
};

pub struct Judge {
    abouts: Vec<&'static About>,
    /// In the order of `abouts`.
    kinds: Vec<(&'static dyn Controller, Envelope)>,
    previous: Previous,
    /// For the manifests that name none. It may be empty.
    namespace: String,
    keeps_manifests: bool,
}

impl Judge {
    pub fn new(previous: Previous, namespace: Option<String>) -> Self {
        Self {
            abouts: kinds::all().map(|kind| kind.rules().about()).collect(),
            kinds: kinds::all().map(|kind| (kind, Envelope::new(kind.rules()))).collect(),
            previous,
            namespace: namespace.unwrap_or_default(),
            keeps_manifests: false,
        }
    }

    pub fn keeping_manifests(self) -> Self {
        Self { keeps_manifests: true, ..self }
    }

    pub(super) fn judge<'a>(
        &self,
        source: &'a Source,
        object: Object<'_, 'a>,
    ) -> (Vec<Diagnostic<'a>>, Option<Judged<'a>>) {
        let identity = identify(&self.abouts, object.api_version, object.kind);
        let mut findings = identity.findings;
        findings.extend(lost_manifest(object));
        let mut placing = Placing::new(object);
        let mut judged = identity.kind.map(|kind| {
            duplicates::of_keys(source, object.node, At::Root, &mut placing);
            self.apply_rules(kind, source, object, &mut findings)
        });
        findings.into_iter().for_each(|finding| placing.add(finding));
        let diagnostics = placing.into_diagnostics(source);
        if let Some(judged) = &mut judged {
            judged.is_refused = diagnostics.iter().any(|diagnostic| diagnostic.finding.is_error());
            judged.holds_secret = diagnostics.iter().any(Diagnostic::is_on_secret);
        }
        (diagnostics, judged)
    }

    fn apply_rules<'a>(
        &self,
        kind: usize,
        source: &'a Source,
        object: Object,
        findings: &mut Vec<Finding>,
    ) -> Judged<'a> {
        let (about, (kind, envelope)) = (self.abouts[kind], &self.kinds[kind]);
        let name = object.metadata("name");
        let namespace = Some(object.metadata("namespace")).filter(|own| !own.is_empty()).unwrap_or(&self.namespace);
        let mut manifest = object.node.content.to_value();
        let spec = manifest.as_object_mut().and_then(|members| members.remove("spec")).unwrap_or_default();
        let metadata = self.keeps_manifests.then(|| manifest["metadata"].clone());
        findings.extend(envelope.check(manifest).0);

        if !self.namespace.is_empty() && namespace != self.namespace {
            let message = format!("{} is not {}, which --namespace gives", quoted(namespace), quoted(&self.namespace));
            let help = "make them agree, or leave one out; kubectl refuses the difference";
            findings.push(Finding::new(
                OTHER_NAMESPACE,
                At::Root.key("metadata").key("namespace").to_path(),
                message,
                help,
            ));
        }

        let (stored, unusable) = match self.previous.find(about, namespace, name) {
            Ok(stored) => (stored, None),
            Err(finding) => (None, Some(finding)),
        };
        let mut checked = match extent::excess(&spec.to_string()) {
            Some(excess) => {
                let finding = Finding::new(SPEC_TOO_LARGE, At::SPEC.to_path(), excess, extent::HELP);
                Checked { findings: Findings(vec![finding]), spec }
            }
            None => kind.rules().check(name, spec, stored.as_ref()),
        };
        if !checked.findings.0.is_empty() {
            // One complaint about the name is enough.
            let name_field = At::NAME.to_path();
            let is_on_name = |finding: &Finding| finding.field == name_field;
            if name.is_empty() {
                checked.findings.0.retain(|finding| !is_on_name(finding));
            } else if checked.findings.errors().any(is_on_name) {
                findings.retain(|finding| !is_on_name(finding));
            }
            findings.append(&mut checked.findings.0);
        }

        findings.extend(unusable);

        let name_entry = object.node.get("metadata").and_then(|metadata| metadata.entry("name"));
        Judged {
            kind: *kind,
            namespace: namespace.to_owned(),
            name: name.to_owned(),
            is_refused: false,
            is_update: stored.is_some(),
            holds_secret: false,
            manifest: metadata.map(|metadata| {
                json!({"apiVersion": about.api_version(), "kind": about.kind, "metadata": metadata, "spec": checked.spec})
            }),
            source,
            name_spans: name_entry.filter(|_| !name.is_empty()).map(|name| (name.key_span.clone(), name.value.span.clone())),
        }
    }
}
