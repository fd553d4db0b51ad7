import type { Finding, Report } from '@dod/investigation';
import type { Fault } from './fault.ts';

export interface Miss {
  /** The first test that the report failed. */
  on: 'cause' | 'resource' | 'signature' | 'extra finding' | 'status';
  detail: string;
}

const nameOf = ({ resource }: Finding) => `${resource.kind}/${resource.name}`;
const tell = (finding?: Finding) =>
  finding ? `${finding.cause} ${nameOf(finding)}: ${finding.rootCause}` : 'no finding';

/** A report is right when it is complete, and has the expected finding and no other. */
export function judge({ finds }: Pick<Fault, 'finds'>, { findings, status, limitations }: Report): Miss | undefined {
  const [first] = findings;
  if (finds) {
    const [cause, resource, ...signature] = finds;
    const detail = `expected ${cause} ${resource}, got ${tell(first)}`;
    if (first?.cause !== cause) return { on: 'cause', detail };
    if (nameOf(first) !== resource) return { on: 'resource', detail };
    const lacking = signature.filter(
      (part) => !(typeof part === 'string' ? first.rootCause.includes(part) : part.test(first.rootCause)),
    );
    if (lacking.length > 0) return { on: 'signature', detail: `no ${lacking.join(', ')} in: ${first.rootCause}` };
  }
  const extra = findings[finds ? 1 : 0];
  if (extra) return { on: 'extra finding', detail: tell(extra) };
  return status === 'completed' ? undefined : { on: 'status', detail: limitations.join(' ') };
}
