// A small namespace, as kubectl prints it.
export const SAMPLE_POD_NAME = 'cart-5d9f7c6b4-x2v8k';

export const SAMPLE_KUBECTL_OUTPUTS = {
  'get pods -n shop -o wide': `NAME                   READY   STATUS             RESTARTS      AGE    IP         NODE
${SAMPLE_POD_NAME}   0/1     CrashLoopBackOff   4 (20s ago)   3m5s   10.0.0.7   worker-1
web-6c8b9d7f5-b7m2q    1/1     Running            0             2d     10.0.0.8   worker-1
`,
  [`describe pod ${SAMPLE_POD_NAME} -n shop`]: `Name:             ${SAMPLE_POD_NAME}
Namespace:        shop
Service Account:  default
Node:             worker-1/10.1.0.1
Start Time:       Mon, 01 Mar 2027 10:00:00 +0800
Labels:           app=cart
                  pod-template-hash=5d9f7c6b4
Annotations:      note: planted-in-annotation
Status:           Running
Controlled By:    ReplicaSet/cart-5d9f7c6b4
Containers:
  api:
    Image:  shop/cart:2
    Port:   8080/TCP
    Command:
      serve
      --password
    Args:
      planted-in-args
    State:       Waiting
      Reason:    CrashLoopBackOff
    Last State:  Terminated
      Reason:    Error
      Message:   cannot start
Status: broken

      Exit Code:    2
      Started:      Mon, 01 Mar 2027 10:02:44 +0800
      Finished:     Mon, 01 Mar 2027 10:02:45 +0800
    Ready:          False
    Restart Count:  4
    Liveness:       http-get http://:8080/live delay=5s timeout=1s period=10s #success=1 #failure=3
    Environment:
      API_TOKEN:  planted in env
                  planted on a second line
      DB:         <set to the key 'url' in secret 'db'>  Optional: false
    Mounts:       <none>
Conditions:
  Type    Status
  Ready   False
Events:
  Type     Reason     Age               From               Message
  ----     ------     ----              ----               -------
  Normal   Scheduled  3m5s              default-scheduler  Successfully assigned shop/${SAMPLE_POD_NAME} to worker-1
  Warning  BackOff    10s (x9 over 3m)  kubelet            Back-off restarting failed container
`,
  'get events -n shop | tail -n 2': `4m5s   Normal    Scheduled   pod/${SAMPLE_POD_NAME}   Successfully assigned shop/${SAMPLE_POD_NAME} to worker-1
65s    Warning   BackOff     pod/${SAMPLE_POD_NAME}   Back-off restarting failed container
`,
  'describe cm settings -n shop': `Name:         settings
Namespace:    shop
Labels:       <none>

Data
====
db_password:
----
planted-in-data

mode:
----
fast


BinaryData
====

Events:  <none>
`,
  'logs deployment/cart -n shop': 'panic: cannot reach postgres://app:planted-in-log@db/orders\n',
};
