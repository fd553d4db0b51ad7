import type { Finding, Report } from '@dod/investigation';
import type { ExpectedFinding, Fault } from './fault.ts';

export interface Mismatch {
  /** The first check that the report failed. */
  on: 'cause' | 'resource' | 'signature' | 'extra finding' | 'status';
  detail: string;
}

const formatResource = ({ resource }: Finding) => `${resource.kind}/${resource.name}`;
const describeFinding = (finding?: Finding) =>
  finding ? `${finding.cause} ${formatResource(finding)}: ${finding.rootCause}` : 'no finding';

const matches = (expected: string | RegExp, actual: string) =>
  typeof expected === 'string' ? expected === actual : expected.test(actual);

function compare([cause, resource, ...signature]: ExpectedFinding, finding?: Finding): Mismatch | undefined {
  const detail = `expected ${cause} ${resource}, got ${describeFinding(finding)}`;
  if (!finding || !matches(cause, finding.cause)) return { on: 'cause', detail };
  if (!matches(resource, formatResource(finding))) return { on: 'resource', detail };
  const { rootCause } = finding;
  const lacking = signature.filter(
    (part) => !(typeof part === 'string' ? rootCause.includes(part) : part.test(rootCause)),
  );
  return lacking.length > 0 ? { on: 'signature', detail: `no ${lacking.join(', ')} in: ${rootCause}` } : undefined;
}

/** A report is right when it is complete, and has the expected findings and no other. */
export function findMismatch(
  { finds, also }: Pick<Fault, 'finds' | 'also'>,
  { findings, status, limitations }: Report,
): Mismatch | undefined {
  const expected = [finds, also].filter((one) => !!one);
  if (also && findings[0]?.cause === also[0]) expected.reverse();
  const miss = expected.map((one, index) => compare(one, findings[index])).find(Boolean);
  if (miss) return miss;
  const extra = findings[expected.length];
  if (extra) return { on: 'extra finding', detail: describeFinding(extra) };
  return status === 'completed' ? undefined : { on: 'status', detail: limitations.join(' ') };
}
