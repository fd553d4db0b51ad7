import { isMoreSevere } from '@dod/alerts';
import type { ClusterAlert } from '@dod/cluster';
import type { InvestigationResult } from '@dod/investigation';
import {
  emptyModelDiagnosis,
  markModelDiagnosisReused,
  mergeModelDiagnosis,
  needsModelInvestigation,
} from '@dod/reasoning';
import type { Incident } from '@dod/store';
import type { Dependencies } from '../dependencies.ts';
import { findCachedModelOpinion, getModelOpinionCacheKey } from './opinion-cache.ts';

/**
 * Marks a diagnosis from code as awaiting a model, if it needs one. An incident that is only looked at again, because
 * an alert joined it, keeps the opinion that it has.
 */
export async function referToModel(
  dependencies: Dependencies,
  incident: Incident,
  byCode: InvestigationResult,
  alerts: ClusterAlert[],
): Promise<InvestigationResult> {
  const { models, config } = dependencies;
  const { report } = byCode;
  if (
    !models ||
    isMoreSevere(config.investigation.min_severity, incident.severity) ||
    !needsModelInvestigation({ report, alerts })
  )
    return byCode;
  const known =
    incident.round > 1
      ? await findCachedModelOpinion(dependencies, getModelOpinionCacheKey(incident, report, alerts))
      : undefined;
  const isKept = known?.incidentId === incident.id && (incident.byModel || known.opinion.findings.length === 0);
  return mergeModelDiagnosis(byCode, isKept ? markModelDiagnosisReused(known.opinion) : emptyModelDiagnosis('pending'));
}
