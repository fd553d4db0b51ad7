import { quoteCallErrors, quoteEvidence } from '../../checks/evidence-quotes.ts';
import { createSettingChangeFilter } from '../../graph/failure-evidence.ts';
import { getPodSpecWithSource } from '../../graph/workload-settings.ts';
import * as messages from '../../messages/dependency-failures.ts';
import type { Analyzer } from '../../types/index.ts';
import { analyzeEachClient, blameClient, isTelemetryAddress } from './blame-client.ts';
import { findServiceByVariable } from './wrong-address.ts';

const LOOPBACK = /^(?:localhost|127\.0\.0\.1|::1)$/;
const WRITTEN = /(?<![\w.-])(localhost|127\.0\.0\.1)(?::(\d{2,5}))?(?![\w.-])/;

/** A setting points at localhost, as on a developer's machine, and nothing in the pod listens there. */
export const loopbackAddressAnalyzer: Analyzer = {
  analyze: analyzeEachClient((client, snapshot) => {
    const refusals = snapshot
      .callErrorsOf(client)
      .filter(({ kind, host = '' }) => (kind === 'refused' || kind === 'unavailable') && LOOPBACK.test(host));
    const spec = refusals.length > 0 ? getPodSpecWithSource(client)?.spec : undefined;
    // A sidecar, or a daemon on the node, may be what it means.
    if (!spec || spec.hostNetwork || spec.containers.filter(({ role }) => role !== 'init').length > 1) return [];
    const own = spec.containers.flatMap(({ ports = [] }) => ports.map(({ port }) => port));

    return snapshot.graph.settingsOf(client).flatMap((setting) => {
      const [, host, written] = (setting.origin === 'env' && WRITTEN.exec(setting.value)) || [];
      const port = Number(written) || undefined;
      const failures = refusals.filter(
        (one) => (!port || (one.port ?? port) === port) && !own.includes(one.port ?? port ?? 0),
      );
      if (
        !host ||
        failures.length === 0 ||
        isTelemetryAddress(setting.name) ||
        /LISTEN|BIND|PROXY|ALLOWED|ORIGIN/i.test(setting.name)
      )
        return [];
      const address = { host, port, setting };
      const intended = findServiceByVariable(address, snapshot.listed('Service', client.resource.namespace) ?? []);
      return blameClient(client, snapshot, createSettingChangeFilter(setting), {
        cause: 'dependency-address',
        detail: host,
        certainty: intended ? 'confirmed' : 'strong',
        rootCause: messages.pointsAtOwnPodMessage(address),
        evidence: [...quoteEvidence(setting.from, host), ...quoteCallErrors(failures)],
        advice: [messages.adviseCorrectAddress(address, client.resource, intended?.name)],
      });
    });
  }),
};
