/** Reads the rule's PromQL from the graph link that Prometheus gives each alert. The link is never fetched. */
export const parseRuleExpression = (url: string): string | undefined =>
  new URLSearchParams(url.slice(url.indexOf('?') + 1)).get('g0.expr') ?? undefined;
