// What is known about the files on a node. A folder stands for everything in it, and `*` for any part of one name.
import { splitWords } from '../program-rule.ts';

const IN_A_HOME = splitWords('.ssh .kube .aws .azure .gnupg .docker .oci .config/gcloud .netrc .bash_history');

/** Those with a full path are also found through globs and recursion. All are found under any prefix, such as /host. */
export const SECRET_PATHS = [
  ...IN_A_HOME.flatMap((name) => [name, `/root/${name}`, `/home/*/${name}`]),
  ...splitWords(`
    /etc/shadow /etc/shadow- /etc/gshadow /etc/gshadow- /etc/security/opasswd /etc/krb5.keytab /etc/environment
    /etc/ssh/ssh_host_*_key /etc/ssl/private /etc/pki/tls/private /etc/letsencrypt /etc/wireguard /etc/ipsec.secrets
    /etc/NetworkManager/system-connections /etc/mysql/debian.cnf /etc/ceph/*.keyring /var/backups
    /etc/kubernetes/*.conf /etc/kubernetes/pki /etc/kubernetes/ssl /etc/kubernetes/azure.json /etc/kubernetes/enc*
    /etc/kubernetes/cloud-config /etc/rancher /etc/etcd /etc/cni/net.d/*kubeconfig
    /var/lib/kubelet/pki /var/lib/kubelet/kubeconfig /var/lib/kubelet/config.json /var/lib/kubelet/pods/*/volumes
    /var/lib/kubelet/pods/*/volume-subpaths /var/lib/etcd /var/lib/rancher/*/server /var/lib/cloud
    /var/lib/docker/containers/*/config.v2.json /run/containerd/*/*/*/config.json /run/secrets /var/run/secrets
    /run/credentials /run/cloud-init
    /proc/*/environ /proc/*/task/*/environ /proc/*/mem /proc/*/task/*/mem /proc/kcore
    /dev/mem /dev/kmem /dev/sd* /dev/vd* /dev/xvd* /dev/nvme* /dev/dm-* /dev/mapper /dev/disk /dev/root
    shadow shadow- shadow.* gshadow* environ id_rsa* id_dsa* id_ecdsa* id_ed25519* ssh_host_*_key
    *.key *.key.* *.pem *.p12 *.pfx *.jks *.keystore *.keytab *.keyring *.tfstate *.kdbx *kubeconfig kubeconfig.*
    admin.conf super-admin.conf kubelet.conf k3s.yaml rke2.yaml .env .env.* *.env .*_history
    .pgpass .my.cnf .npmrc .pypirc .s3cfg .boto .htpasswd .dockercfg .dockerconfigjson
    *credentials *credentials.* token *.token *-token *_token tokens.csv *_tokens.csv password passwords password.*
    passwords.* secret secrets secret.* secrets.* serviceaccount service-account*.json kubernetes.io~secret
    kubernetes.io~projected
  `),
];

/** Certificates and public keys may be read in any folder. */
export const PUBLIC_KEY_FILE_PATTERN = /\.(?:crt|pub)$/;

/** Only the system names the files here, so no name is made to look like an option or like two words. */
export const SYSTEM_NAMED_FOLDERS = splitWords('/var/log /proc /sys');

/** These hold no credentials, so they may be read through globs and recursively. */
export const SECRET_FREE_FOLDERS = splitWords(`
  /var/log /run/log /sys /proc/sys /proc/net /proc/pressure /proc/irq /proc/fs /etc/sysctl.d /etc/security/limits.d
  /etc/logrotate.d /etc/modprobe.d /etc/modules-load.d /etc/cron.d /etc/systemd /lib/systemd /usr/lib/systemd
  /usr/lib/sysctl.d /etc/kubernetes/manifests /usr/share
`);

/** Names that a glob may match in any folder. */
export const SAFE_FILE_NAME_PATTERN = /(?:\.log|release|\.conflist)$/;

/** Links that lead anywhere, and devices or queues that reading disturbs. */
export const UNSAFE_LINKS_AND_DEVICES = [
  ...splitWords('root cwd fd map_files').flatMap((link) => [`/proc/*/${link}`, `/proc/*/task/*/${link}`]),
  ...splitWords('/dev /proc/kmsg /sys/kernel/debug /sys/kernel/tracing'),
];

/** bash and gawk open a connection for these. */
export const SOCKET_PSEUDO_PATHS = splitWords('/dev/tcp /dev/udp /inet /inet4 /inet6');

/** What bash gives in place of `<(command)`. */
export const PROCESS_SUBSTITUTION_PATH = '/dev/fd/63';
