import type { Report } from '@dod/investigation';

/** One report from those of several namespaces, with the namespace of the surest finding first. */
export function mergeReports(given: Report[]): Report {
  const reports = given.toSorted(
    (one, other) => (other.findings[0]?.confidence ?? 0) - (one.findings[0]?.confidence ?? 0),
  );
  const contexts = reports.flatMap(({ context }) => context ?? []);
  const [first] = contexts;
  return {
    ...reports[0],
    status: reports.every(({ status }) => status === 'completed') ? 'completed' : 'partial',
    findings: reports.flatMap(({ findings }) => findings),
    recommendations: reports.flatMap(({ recommendations }) => recommendations),
    limitations: [...new Set(reports.flatMap(({ limitations }) => limitations))],
    context: first && {
      ...first,
      settling: contexts.flatMap(({ settling }) => settling),
      rollouts: contexts.flatMap(({ rollouts }) => rollouts),
      ruledOut: [...new Set(contexts.flatMap(({ ruledOut }) => ruledOut))],
    },
  };
}
