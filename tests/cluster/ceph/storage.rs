//! A small real Ceph in one pod, which is also where the tests run Ceph's tools and the NFS client.

use serde_json::{Value, json};

use super::IMAGE;
use crate::harness::{Command, Namespace, eventually};

pub struct Ceph {
    /// It admits pods that run as root, or on the host's network.
    pub namespace: Namespace,
    pub address: String,
    admin_key: String,
}

impl Ceph {
    pub fn start(beside: &Namespace) -> Self {
        let namespace = beside.sibling("ceph").privileged();
        let container = json!({
            "name": "ceph",
            "image": IMAGE,
            "command": ["bash", "-c", include_str!("ceph.sh")],
            // With no request, it would get next to no time while other pods are busy.
            "resources": {"requests": {"cpu": "500m"}},
            "env": [{"name": "POD_IP", "valueFrom": {"fieldRef": {"fieldPath": "status.podIP"}}}],
        });
        let spec = json!({"containers": [container], "restartPolicy": "Never", "terminationGracePeriodSeconds": 0});
        let pod = json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "ceph"}, "spec": spec});
        eventually("the namespace to take pods", || namespace.apply(&pod).result());
        // Waiting inside the pod saves a run of kubectl and of the container runtime each second.
        let script = "until test -e /ceph/ready; do sleep 0.5; done; ceph auth get-key client.admin";
        let admin_key =
            eventually("Ceph to start", || namespace.kubectl("exec ceph -- timeout 60 sh -c").arg(script).result());
        let address = namespace.get("pod/ceph")["status"]["podIP"].as_str().unwrap().to_owned();
        Self { namespace, address, admin_key }
    }

    pub fn run(&self, words: &str) -> Command {
        self.namespace.kubectl(&format!("exec --stdin ceph -- timeout 60 {words}"))
    }

    pub fn rados(&self, name: &str, words: &str) -> Command {
        self.run(&format!("rados --pool .nfs --namespace {name} {words}"))
    }

    pub fn grace(&self, name: &str, words: &str) -> Command {
        self.run(&format!("ganesha-rados-grace --pool .nfs --ns {name} {words}"))
    }

    /// The node ids in the real grace database.
    pub fn members(&self, name: &str) -> Vec<String> {
        let dump = self.grace(name, "dump").ok();
        dump.lines().skip(2).filter_map(|line| line.split_whitespace().next()).map(Into::into).collect()
    }

    /// The users that Plimsoll made for an object, with their caps.
    pub fn users(&self, name: &str) -> Vec<Value> {
        let all: Value = self.run("ceph auth ls --format json").ok().parse().unwrap();
        let is_ours =
            |user: &&Value| user["entity"].as_str().unwrap().starts_with(&format!("client.plimsoll-nfs.{name}."));
        all["auth_dump"].as_array().unwrap().iter().filter(is_ours).cloned().collect()
    }

    pub fn admin_key(&self) -> String {
        self.admin_key.clone()
    }

    pub fn make_directory(&self, path: &str) {
        let program =
            "import cephfs, sys\nwith cephfs.LibCephFS(conffile='') as files: files.mkdir(sys.argv[1], 0o755)";
        self.run("python3 -c").arg(program).arg(path).ok();
    }

    pub fn make_file(&self, path: &str, text: &str) {
        let program = "import cephfs, sys\nwith cephfs.LibCephFS(conffile='') as files:\n  \
                       file = files.open(sys.argv[1], 'w', 0o644)\n  \
                       files.write(file, sys.argv[2].encode(), 0); files.close(file)";
        self.run("python3 -c").arg(program).arg(path).arg(text).ok();
    }

    /// Exports `/open` as Ceph's own command would.
    pub fn export_by_hand(&self, name: &str, pseudo: &str) {
        let key = self.admin_key();
        let export = format!(
            r#"EXPORT {{ Export_Id = 1; Path = "/open"; Pseudo = "{pseudo}"; Access_Type = RO; Protocols = 4;
            FSAL {{ Name = CEPH; Filesystem = "files"; User_Id = "admin"; Secret_Access_Key = "{key}"; }} }}"#
        );
        self.rados(name, "put export-1 -").input(export).ok();
        let line = format!("%url \"rados://.nfs/{name}/export-1\"\n");
        self.rados(name, &format!("append conf-nfs.{name} -")).input(line).ok();
    }

    pub fn write(&self, url: &str, text: &str) -> Result<String, String> {
        self.run("sh -c").arg(r#"cat >/tmp/file && nfs-cp /tmp/file "$0" >&2"#).arg(url).input(text).result()
    }

    pub fn read(&self, url: &str) -> Result<String, String> {
        self.run("nfs-cat").arg(url).result()
    }
}
