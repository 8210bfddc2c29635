# For each kind with pods, a plain object and one whose settings add to the pod. Images are pinned, as admission does.
apiVersion: couchdb.plimsoll.dev/v1alpha1
kind: CouchDBServer
metadata: {name: plain}
spec:
  admin: {credentials: {name: admin}}
  image: couchdb:3.5.1
  cluster: {nodes: 3}
---
# As a CouchDBPersistence makes them.
apiVersion: couchdb.plimsoll.dev/v1alpha1
kind: CouchDBServer
metadata: {name: store}
spec:
  admin: {credentials: {name: admin}}
  image: couchdb:3.5.1
  type: store
  nodeName: till-3
  tls: {secretName: tls}
---
apiVersion: shardingsphere.plimsoll.dev/v1alpha1
kind: ComputeNode
metadata: {name: plain}
spec:
  serverVersion: 5.5.2
---
apiVersion: shardingsphere.plimsoll.dev/v1alpha1
kind: ComputeNode
metadata: {name: clustered}
spec:
  serverVersion: 5.5.2
  replicas: 3
  resources: {limits: {memory: 2Gi}}
  bootstrap:
    serverConfig:
      mode:
        type: Cluster
        repository: {type: ZooKeeper, props: {server-lists: "zookeeper:2181", namespace: shop}}
---
apiVersion: ceph.plimsoll.dev/v1alpha1
kind: CephNFS
metadata: {name: beside-rook}
spec:
  server: {active: 1}
---
apiVersion: ceph.plimsoll.dev/v1alpha1
kind: CephNFS
metadata: {name: without-rook}
spec:
  cluster: {monitors: [192.0.2.1], credentials: {name: manager}}
  server: {active: 1, image: "example.org/ceph:v19.2.3"}
  exports: [{filesystem: fs, pseudo: /all}]
---
apiVersion: ydb.plimsoll.dev/v1alpha1
kind: Storage
metadata: {name: plain}
spec:
  version: 24.2.7
  erasure: none
  nodes: 1
  dataStore: [{resources: {requests: {storage: 90Gi}}}]
---
apiVersion: ydb.plimsoll.dev/v1alpha1
kind: Storage
metadata: {name: secured}
spec:
  version: 24.2.7
  erasure: block-4-2
  nodes: 8
  dataStore: [{volumeMode: Block, resources: {requests: {storage: 900Gi}}}]
  service:
    grpc: &secured
      tls:
        enabled: true
        CA: {name: tls, key: ca.crt}
        certificate: {name: tls, key: tls.crt}
        key: {name: tls, key: tls.key}
    interconnect: *secured
    status: *secured
---
apiVersion: ydb.plimsoll.dev/v1alpha1
kind: Database
metadata: {name: notes}
spec:
  storageClusterRef: {name: plain}
  version: 24.2.7
  nodes: 1
  resources: {storageUnits: [{unitKind: ssd, count: 1}]}
