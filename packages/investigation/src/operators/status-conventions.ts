// What a status says by the conventions that most operators follow: conditions, or else a phase.
import type { CustomResource, JsonObject } from '@dod/cluster';
import type { CustomResourceProblem } from '../types/index.ts';
import { getStringField, getTimeField, listNestedJsonObjects } from './json-fields.ts';

const GOOD_TYPE =
  /^(?:Ready|Available|Healthy|Synced|Accepted|Admitted|Programmed|ResolvedRefs|Reconciled|Established|Installed|Released|Succeeded|Valid)$/i;
/** These count only with words of failure, as `UpdateAvailable` is rightly False. */
const GOOD_SUFFIX =
  /(?:Ready|Available|Healthy|Synced|Succeeded|Success(?:ful)?|Valid|Reconciled|Provisioned|Progressing)$/;
const BAD_TYPE =
  /^(?:NotReady|Unavailable|Unhealthy|Denied|Conflicted|Invalid\w*)$|^(?!No[A-Z])\w*(?:Stalled|Degraded|Failed|Failing|Failure|Error|Errored|Invalid)$/;
const PAUSED_TYPE = /^(?:Reconciliation|Reconcile)?(?:Paused|Suspended)$/;
const BAD_PHASE = /^(?:red|expired|missing)$|fail(?:ed|ure)|error|degraded|invalid|unhealthy|unrecoverable|not ?ready/i;
const GOOD_PHASE = /^(?:green|healthy|ready|running|valid|active|available|bound|completed?|succe\w+)$/i;
const PENDING_PHASE = /^(?:pending|progressing|processing|creating|provisioning|initiali[sz]ing)$/i;

const FAILURE_WORDS =
  /fail|error|exception|invalid|denied|forbidden|unauthori[sz]ed|refused|not ?found|does not exist|no such|unable|cannot|could ?n[o']t|exceeded|timed? ?out|expired/i;
const PROGRESS_WORDS =
  /progress|pending|waiting|(?:creat|reconcil|provision|initiali[sz]|issu|start|updat|upgrad|install|deploy|scal|delet)ing|^running/i;

export const hasFailureWording = ({ reason, message }: Pick<CustomResourceProblem, 'reason' | 'message'>): boolean =>
  FAILURE_WORDS.test(`${reason} ${message}`);

export interface StatusCondition extends CustomResourceProblem {
  isStale: boolean;
}

/** The conditions of a resource and of its parts, such as a Gateway's listeners or a route's parents. */
export function listCustomResourceConditions({ status, generation = 0 }: CustomResource): StatusCondition[] {
  const toPart = (parent: JsonObject): string | undefined =>
    parent === status ? undefined : (getStringField(parent, 'name') ?? getStringField(parent, 'parentRef', 'name'));
  return listNestedJsonObjects(status)
    .filter(({ key }) => key === 'conditions')
    .map(({ fields, parent }) => {
      const observed = Number(fields.observedGeneration ?? status.observedGeneration);
      return {
        field: getStringField(fields, 'type') ?? '',
        // Where conditions have no status, being listed is the signal.
        value: (getStringField(fields, 'status') ?? 'True').replace(/^[tf]/, (letter) => letter.toUpperCase()),
        reason: getStringField(fields, 'reason'),
        message: getStringField(fields, 'message'),
        part: toPart(parent),
        since: getTimeField(fields, 'lastTransitionTime'),
        isStale: observed > 0 && observed < generation,
      };
    });
}

export const isHealthyCondition = ({ field, value }: CustomResourceProblem): boolean =>
  GOOD_TYPE.test(field) && value === 'True';

export const isPausedCondition = ({ field, value, reason }: CustomResourceProblem): boolean =>
  (PAUSED_TYPE.test(field) && value === 'True') || reason === 'ReconcilePaused';

/** A type whose polarity is not known is never a problem. */
export function assessCondition(
  condition: CustomResourceProblem,
  good: string[] = [],
  bad: string[] = [],
): CustomResourceProblem[] {
  const { field, value, reason, message } = condition;
  const isFailure = hasFailureWording(condition);
  const isWrong =
    BAD_TYPE.test(field) || bad.includes(field)
      ? value === 'True'
      : value !== 'True' && (GOOD_TYPE.test(field) || good.includes(field) || (GOOD_SUFFIX.test(field) && isFailure));
  const isPending =
    !isFailure && (value === 'Unknown' || PROGRESS_WORDS.test(reason ?? '') || PROGRESS_WORDS.test(message ?? ''));
  return isWrong ? [{ ...condition, isPending }] : [];
}

const PHASE_PATHS = [['phase'], ['state'], ['status'], ['health'], ['health', 'status'], ['operationState', 'phase']];
const MESSAGE_FIELDS = [
  'message',
  'phaseReason',
  'reason',
  'failureMessage',
  'failureReason',
  'errorMessage',
  'lastError',
  'error',
];

function listPhases({ status }: CustomResource): CustomResourceProblem[] {
  return PHASE_PATHS.flatMap((path) => {
    const value = getStringField(status, ...path);
    const message = MESSAGE_FIELDS.map((key) => getStringField(status, ...path.slice(0, -1), key)).find(Boolean);
    return value
      ? {
          field: path.join('.'),
          value,
          message,
          since: getTimeField(status, ...path.slice(0, -1), 'lastTransitionTime'),
        }
      : [];
  });
}

export const hasHealthyPhase = (resource: CustomResource): boolean =>
  listPhases(resource).some(({ value }) => GOOD_PHASE.test(value));

export const listPhaseProblems = (resource: CustomResource): CustomResourceProblem[] =>
  listPhases(resource).flatMap((phase) => {
    if (BAD_PHASE.test(phase.value)) return phase;
    // A phase has no time, so one that is only pending cannot be called stuck.
    const isPending = !hasFailureWording(phase);
    return PENDING_PHASE.test(phase.value) && (phase.since || !isPending) ? { ...phase, isPending } : [];
  });
