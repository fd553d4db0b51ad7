import { type Analyzer, quote } from '../../analyzer.ts';
import { changeOf, quoteTroubles } from '../../graph/corroboration.ts';
import { specOf } from '../../graph/settings.ts';
import * as words from '../../words/dependencies.ts';
import { namesake } from './address.ts';
import { blameClient, eachClient, isTelemetry } from './client.ts';

const LOOPBACK = /^(?:localhost|127\.0\.0\.1|::1)$/;
const WRITTEN = /(?<![\w.-])(localhost|127\.0\.0\.1)(?::(\d{2,5}))?(?![\w.-])/;

/** A setting from a developer's machine: it points at the pod itself, where nothing is there to answer. */
export const dependencyLoopback: Analyzer = {
  analyze: eachClient((client, scene) => {
    const refusals = scene
      .troublesOf(client)
      .filter(({ kind, host = '' }) => (kind === 'refused' || kind === 'unavailable') && LOOPBACK.test(host));
    const spec = refusals.length > 0 ? specOf(client)?.spec : undefined;
    // A sidecar, or a daemon on the node, may be what it means.
    if (!spec || spec.hostNetwork || spec.containers.filter(({ role }) => role !== 'init').length > 1) return [];
    const own = spec.containers.flatMap(({ ports = [] }) => ports.map(({ port }) => port));

    return scene.graph.settingsOf(client).flatMap((setting) => {
      const [, host, written] = (setting.origin === 'env' && WRITTEN.exec(setting.value)) || [];
      const port = Number(written) || undefined;
      const failures = refusals.filter(
        (one) => (!port || (one.port ?? port) === port) && !own.includes(one.port ?? port ?? 0),
      );
      if (
        !host ||
        failures.length === 0 ||
        isTelemetry(setting.name) ||
        /LISTEN|BIND|PROXY|ALLOWED|ORIGIN/i.test(setting.name)
      )
        return [];
      const address = { host, port, setting };
      const intended = namesake(address, scene.listed('Service', client.resource.namespace) ?? []);
      return blameClient(client, scene, changeOf(setting), {
        cause: 'dependency-address',
        detail: host,
        confidence: intended ? 0.9 : 0.8,
        rootCause: words.ownPod(address),
        evidence: [...quote(setting.from, host), ...quoteTroubles(failures)],
        advice: [words.correctAddress(address, client.resource, intended?.name)],
      });
    });
  }),
};
