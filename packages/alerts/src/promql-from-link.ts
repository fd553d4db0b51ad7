/** The first query in the state of Grafana's Explore page, where Thanos, Mimir and vmalert may be set to link. */
const EXPLORE_QUERY = /"expr"\s*:\s*("(?:[^"\\]|\\.)*")/;

/** Reads the rule's PromQL from the link that each alert has to a graph. The link is never fetched. */
export function extractPromqlFromLink(url: string): string | undefined {
  const parameters = new URLSearchParams(url.slice(url.indexOf('?') + 1));
  const [, quoted] = EXPLORE_QUERY.exec(parameters.get('left') ?? parameters.get('panes') ?? '') ?? [];
  try {
    return parameters.get('g0.expr') ?? (quoted && (JSON.parse(quoted) as string));
  } catch {
    return undefined;
  }
}
