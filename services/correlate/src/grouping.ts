// Sorts a batch of changed alerts into incidents. Pure: the correlator reads and writes the rows.

import { getAlertEnvironment } from '@dod/alerts';
import type { Config } from '@dod/config';
import type { Incident } from '@dod/store';
import type { AlertRow } from './alert-notices.ts';
import { chooseAlertPlacement } from './alert-placement.ts';
import { getAlertUrgency } from './alert-urgency.ts';
import { IncidentAccumulator } from './incident-accumulator.ts';
import type { IncidentIdentity } from './incident-identity.ts';
import { PREEXISTING_ALERTS_GROUP } from './preexisting-alerts.ts';

/** One alert, as stored and as it is now. */
export interface AlertUpdate {
  before: AlertRow | undefined;
  after: AlertRow;
  identity: IncidentIdentity;
}

export interface AlertGroupingResult {
  /** Each incident that the batch changes. Those with no id yet are new. */
  accumulators: IncidentAccumulator[];
  /** Each update's incident, in the order of the updates. */
  assignments: (IncidentAccumulator | undefined)[];
}

/** An incident that 0.2.0 opened may be about another environment, although it has the alert's group. */
function isOtherEnvironment({ origin }: IncidentAccumulator, alert: AlertRow): boolean {
  const [its, own] = [getAlertEnvironment(origin.labels), getAlertEnvironment(alert.labels)];
  return its !== '' && own !== '' && its !== own;
}

function isFiringUnsilenced(alert: AlertRow | undefined): boolean {
  return alert?.status === 'firing' && alert.silencedBy === null;
}

function countsTheSame({ before, after }: AlertUpdate): boolean {
  return (
    before?.status === after.status &&
    before.severity === after.severity &&
    before.silencedBy === after.silencedBy &&
    before.silencedUntil?.getTime() === after.silencedUntil?.getTime()
  );
}

/** `incidents` holds, oldest first, the incident of each alert and the latest incident of each group. */
export function groupAlertsIntoIncidents(
  config: Config,
  updates: AlertUpdate[],
  incidents: Incident[],
): AlertGroupingResult {
  const accumulators = incidents.map((incident) => new IncidentAccumulator(incident));
  const byId = new Map(accumulators.map((accumulator) => [accumulator.id, accumulator]));
  const byGroup = new Map(accumulators.map((accumulator) => [accumulator.origin.groupKey, accumulator]));

  const assignments = updates.map((update) => {
    const { before, after, identity } = update;
    const current = byId.get(before?.incidentId ?? '');
    const inGroup = byGroup.get(identity.groupKey);
    const latest = inGroup && isOtherEnvironment(inGroup, after) ? current : inGroup;
    const placement = chooseAlertPlacement({ before, after, current: current?.current, latest: latest?.current });

    let assigned = placement === 'stay' ? current : placement === 'nowhere' ? undefined : latest;
    if (placement === 'open') {
      assigned = new IncidentAccumulator({
        ...identity,
        labels: identity === PREEXISTING_ALERTS_GROUP ? {} : after.labels,
      });
      byGroup.set(identity.groupKey, assigned);
      accumulators.push(assigned);
    }
    if (assigned === current && placement !== 'join' && countsTheSame(update)) return assigned;

    if (before) current?.count(before, -1);
    assigned?.count(after, 1);
    const firing = after.status === 'firing';
    const news = placement !== 'stay' || !isFiringUnsilenced(before) || before?.severity !== after.severity;
    const hasLeft = assigned !== current || !isFiringUnsilenced(after) || before?.severity !== after.severity;
    if (before && hasLeft && isFiringUnsilenced(before))
      current?.removeUnsilencedAlert(getAlertUrgency(config, before, identity));
    if (firing && (placement === 'trail' || after.silencedBy !== null)) assigned?.addTrailingAlert();
    else if (news && (firing || placement === 'open'))
      assigned?.addUnsilencedAlert(update, getAlertUrgency(config, after, identity));
    return assigned;
  });
  return { accumulators: accumulators.filter((accumulator) => accumulator.changed), assignments };
}
