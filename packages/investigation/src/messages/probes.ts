import type { Probe } from '@dod/cluster';
import { composeText, type Text, text, untranslatedText } from '@dod/runtime';
import type { ProbeKind } from '../checks/probe-failures.ts';
import type { AppProtocol, ProbeMisconfiguration } from '../checks/probe-misconfiguration.ts';
import { truncateEnd, truncateError, truncateStart } from './format.ts';

const PROBE_NAMES: Record<ProbeKind, Text> = {
  liveness: text('liveness probe', '存活探针'),
  readiness: text('readiness probe', '就绪探针'),
  startup: text('startup probe', '启动探针'),
};
const PROTOCOLS = { http: 'HTTP', https: 'HTTPS', grpc: 'gRPC', tcp: 'TCP', exec: 'exec' };
const APP_PROTOCOLS: Record<AppProtocol, Text> = {
  grpc: text('gRPC', 'gRPC'),
  http: text('plain HTTP', '明文 HTTP'),
  https: text('HTTPS (TLS)', 'HTTPS（TLS）'),
  other: text('another protocol', '其他协议'),
};

const describeEffect = (kind: ProbeKind): Text =>
  kind === 'readiness' ? text('is not ready', '未就绪') : text('cannot stay up', '无法持续运行');

function describeProbe({ protocol, port, target = '' }: Probe): Text {
  const what = `${PROTOCOLS[protocol]} ${truncateEnd(target, 70)}`.trim();
  return port ? text(`${what} on port ${port}`, `${what}，端口 ${port}`) : untranslatedText(what);
}

function describeFailure(failure: string | undefined): Text {
  const reported = truncateStart(failure?.replace(/^\w+ probe \w+:(?: Get "[^"]*":)?/, '') ?? '', 90);
  return reported ? text(` with "${reported}"`, `：“${reported}”`) : text('', '');
}

export function probeMisconfiguredMessage(
  who: Text,
  kind: ProbeKind,
  probe: Probe,
  number: number | undefined,
  defect: ProbeMisconfiguration,
): Text {
  const port = number && String(number) !== String(probe.port) ? `${probe.port} (${number})` : probe.port;
  const protocol = PROTOCOLS[probe.protocol];
  if (defect.is === 'redirect') {
    const [to, error] = [truncateEnd(defect.to, 90), truncateStart(defect.error, 90)];
    return composeText(
      (t) =>
        `${t(who)} ${t(describeEffect(kind))}: it redirects its ${t(PROBE_NAMES[kind])} (${t(describeProbe(probe))}) to ${defect.changesProtocol ? `${to.split(':')[0]?.toUpperCase()}, at ` : ''}${to}, where it fails with "${error}".`,
      (t) =>
        `${t(who)}${t(describeEffect(kind))}：它把${t(PROBE_NAMES[kind])}（${t(describeProbe(probe))}）重定向到 ${to}，探针在那里失败：“${error}”。`,
    );
  }
  const why =
    defect.is === 'protocol'
      ? composeText(
          (t) => `speaks ${protocol} to port ${port}, which serves ${t(APP_PROTOCOLS[defect.speaks])}`,
          (t) => `以 ${protocol} 访问端口 ${port}，而该端口使用 ${t(APP_PROTOCOLS[defect.speaks])}`,
        )
      : text(
          `checks port ${port}, ${defect.serves ? `but it serves on port ${defect.serves}` : 'which it does not declare'}`,
          `检查的是端口 ${port}，${defect.serves ? `而容器在端口 ${defect.serves} 上提供服务` : '而容器未声明该端口'}`,
        );
  return composeText(
    (t) => `${t(who)} ${t(describeEffect(kind))} because its ${t(PROBE_NAMES[kind])} ${t(why)}.`,
    (t) => `${t(who)}${t(describeEffect(kind))}，因为其${t(PROBE_NAMES[kind])}${t(why)}。`,
  );
}

export function probeFailingMessage(who: Text, kind: ProbeKind, probe: Probe, failure?: string, logged?: string): Text {
  const line = truncateError(logged ?? '', 180);
  const allowed = probe.delaySeconds + probe.periodSeconds * probe.failureThreshold;
  const within =
    kind === 'startup'
      ? text(`, and allows ${allowed}s (failureThreshold ${probe.failureThreshold})`, `，最多等待 ${allowed} 秒`)
      : text('', '');
  return composeText(
    (t) =>
      `${t(who)} ${t(describeEffect(kind))}: its ${t(PROBE_NAMES[kind])} (${t(describeProbe(probe))}) fails${t(describeFailure(failure))}${t(within)}${line && `; it logs "${line}"`}.`,
    (t) =>
      `${t(who)}${t(describeEffect(kind))}，其${t(PROBE_NAMES[kind])}（${t(describeProbe(probe))}）失败${t(describeFailure(failure))}${t(within)}${line && `；日志显示“${line}”`}。`,
  );
}

export const probeHitsLoopbackMessage = (who: Text, kind: ProbeKind, address: string): Text =>
  composeText(
    (t) =>
      `${t(who)} ${t(describeEffect(kind))}: it listens only on ${address}, so its ${t(PROBE_NAMES[kind])}'s connection to the pod's address is refused.`,
    (t) =>
      `${t(who)}${t(describeEffect(kind))}：它只监听 ${address}，${t(PROBE_NAMES[kind])}对 Pod 地址的连接因此被拒绝。`,
  );

export const LISTEN_ON_ALL_ADDRESSES_ADVICE = text('Make the program listen on 0.0.0.0', '让程序监听 0.0.0.0');

export function livenessTooEarlyMessage(who: Text, probe: Probe, failure: string | undefined): Text {
  const settings = `initialDelaySeconds ${probe.delaySeconds}, periodSeconds ${probe.periodSeconds}, timeoutSeconds ${probe.timeoutSeconds}, failureThreshold ${probe.failureThreshold}`;
  const isSlow = /awaiting headers|timed out/.test(failure ?? '');
  return composeText(
    (t) =>
      `${t(who)} is killed before it ${isSlow ? 'can answer' : 'has started'}: its liveness probe (${t(describeProbe(probe))}) allows too little time, with ${settings}.`,
    (t) =>
      `${t(who)}在${isSlow ? '作出响应' : '启动完成'}前就被终止：其存活探针（${t(describeProbe(probe))}）留出的时间太短（${settings}）。`,
  );
}

export function adviseCorrectProbe(kind: ProbeKind, defect: ProbeMisconfiguration): Text {
  if (defect.is === 'redirect') {
    return composeText(
      (t) =>
        `Exempt the path of the ${t(PROBE_NAMES[kind])} from the redirect${defect.changesProtocol ? ', or have the probe send the header X-Forwarded-Proto: https' : ''}`,
      (t) =>
        `让${t(PROBE_NAMES[kind])}的路径不参与重定向${defect.changesProtocol ? '，或让探针发送请求头 X-Forwarded-Proto: https' : ''}`,
    );
  }
  if (defect.is === 'protocol') {
    return composeText(
      (t) => `Make the ${t(PROBE_NAMES[kind])} speak the protocol that the port serves, or use a TCP probe`,
      (t) => `让${t(PROBE_NAMES[kind])}使用该端口实际的协议，或改用 TCP 探针`,
    );
  }
  return composeText(
    (t) =>
      `Point the ${t(PROBE_NAMES[kind])} at ${defect.serves ? `port ${defect.serves}` : 'a port that the container serves'}`,
    (t) => `将${t(PROBE_NAMES[kind])}指向${defect.serves ? `端口 ${defect.serves}` : '容器实际监听的端口'}`,
  );
}

export const adviseCheckProbe = (kind: ProbeKind): Text =>
  composeText(
    (t) =>
      `Check that the ${t(PROBE_NAMES[kind])} asks for the right thing, and read the log for why the program does not pass it`,
    (t) => `确认${t(PROBE_NAMES[kind])}的检查内容正确，并查看日志找出程序未通过的原因`,
  );

export const RELAX_LIVENESS_PROBE_ADVICE = text(
  "Add a startup probe, or raise the liveness probe's initialDelaySeconds, timeoutSeconds and failureThreshold",
  '添加启动探针，或调大存活探针的 initialDelaySeconds、timeoutSeconds 和 failureThreshold',
);
