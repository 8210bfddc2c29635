//! The Job that tells blob storage its nodes.

use plimsoll_crds::ydb::COMPONENT_LABEL;
use serde_json::json;

use super::{Inputs, Object, builder};
use crate::{
    engine::{
        children::{Manifest, Resource},
        fragments::secret_source,
    },
    ydb::nodes::{CONFIG_FILE, CONFIG_FOLDER, Program, YDBD, decorate},
};

const TOKEN_FOLDER: &str = "/opt/ydb/secrets/operator-token";
pub const TOKEN_FILE: &str = "token-file";

/// YDB takes a definition only with the generation that it expects, and names that in its refusal.
const SCRIPT: &str = r#"generation=0
for attempt in $(seq 120); do
  { grep -v '^storage_config_generation:' "$CONFIG"; echo "storage_config_generation: $generation"; } >/tmp/config.yaml
  reply=$("$0" "$@" --yaml-file /tmp/config.yaml 2>&1) && exit 0
  status=$?
  printf 'attempt %s: %s\n' "$attempt" "$reply"
  generation=$(printf '%s\n' "$reply" | sed -n 's/.*ItemConfigGenerationExpected# \([0-9]*\).*/\1/p' | head -n 1)
  if [ -n "$generation" ]; then
    [ "$HAS_GROWN" = true ] || exit 0
  else
    [ "$status" != 2 ] || exit 2
    generation=0
    sleep 1
  fi
done
exit 1
"#;

pub fn token_secret(object: &str) -> String {
    format!("{object}-operator-token")
}

pub fn manifest(name: &str, has_token: bool, storage: &Object, inputs: &Inputs) -> Manifest {
    let (builder, services) = (builder(storage), storage.spec.common.services());
    let given = storage.spec.init_job.clone().unwrap_or_default();
    let has_grown = inputs.topology.is_in_memory() || inputs.topology.nodes.len() > inputs.layout.founding_nodes;
    let env = json!([
        {"name": "CONFIG", "value": format!("{CONFIG_FOLDER}/{CONFIG_FILE}")},
        {"name": "HAS_GROWN", "value": has_grown.to_string()},
    ]);
    let mut program = Program {
        container: json!({"name": "ydb-init-blobstorage", "command": ["sh", "-c", SCRIPT, YDBD], "env": env}),
        mounts: Vec::new(),
        volumes: Vec::new(),
        resources: given.resources.as_ref(),
        default_requests: &[("cpu", "100m"), ("memory", "128Mi")],
        start_up_text: "",
    };
    let mut arguments = format!("-s {}", builder.endpoint(storage.name(), services));
    if has_token {
        let volume = json!({"secret": secret_source(&token_secret(storage.name()), &[])});
        program.mount("ydb-token", TOKEN_FOLDER, volume);
        arguments += &format!(" -f {TOKEN_FOLDER}/{TOKEN_FILE}");
    }
    if let Some(ca) = services.tls("grpc").and_then(|tls| tls.ca.as_ref()) {
        let volume = json!({"secret": {"secretName": ca.name(), "items": [{"key": ca.key(), "path": "ca.crt"}]}});
        program.mount("ydb-tls-grpc", "/tls/grpc", volume);
        arguments += " --ca-file /tls/grpc/ca.crt";
    }
    program.container["args"] = format!("{arguments} admin blobstorage config init").split(' ').collect();

    let mut pod = builder.pod(program, &given.placement, &[(COMPONENT_LABEL.into(), "blobstorage-init".into())].into());
    pod["spec"]["restartPolicy"] = "Never".into();
    let spec = json!({"backoffLimit": 0, "activeDeadlineSeconds": 300, "template": pod});
    let job = Manifest::with_spec(Resource::Job, name, spec);
    let labels = [&storage.spec.common.placement.additional_labels, &given.placement.additional_labels];
    decorate(job, labels, [&None, &given.placement.additional_annotations])
}
