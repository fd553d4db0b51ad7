import { type Analyzer, quote } from '../../analyzer.ts';
import * as words from '../../words/performance.ts';
import { callMapOf, withCallers } from './localise.ts';
import { symptomOf } from './symptoms.ts';

/** Error alerts along a chain of calls begin at its deepest service. That says where to look, and not why. */
export const failingRequests: Analyzer = {
  analyze(scene) {
    if (scene.alerts.length === 0) return [];
    const map = callMapOf(scene);
    const failing = map.services.flatMap((patient) => {
      const symptom = scene
        .alertsAbout(patient.resource)
        .flatMap(symptomOf)
        .find(({ kind }) => kind === 'errors');
      return symptom ? [{ patient, symptom, waiting: withCallers([patient], map) }] : [];
    });
    return failing.flatMap(({ patient, symptom, waiting }) => {
      const callers = failing
        .filter((one) => one.patient !== patient && waiting.has(one.patient))
        .map((one) => one.patient.resource);
      if (callers.length === 0) return [];
      const { resource } = patient;
      return [
        {
          cause: 'requests-failing',
          resource,
          confidence: 0.25,
          fallback: true as const,
          rootCause: words.failing(
            resource.name,
            callers.map(({ name }) => name),
            symptom.line,
          ),
          evidence: quote(symptom.alert, symptom.line),
          advice: [words.readLogs(resource)],
          disturbs: callers,
        },
      ];
    });
  },
};
