// Turns the syntax tree of Prometheus' own parser into an `Expr`.
import { parseDurationMs, SECOND_MS } from '@dod/runtime';
import type { SyntaxNode } from '@lezer/common';
import { parser } from '@prometheus-io/lezer-promql';
import type { PromqlBinaryExpr, PromqlExpr, PromqlLabelMatcher, PromqlSelector } from './syntax-tree.ts';

export const MAX_EXPRESSION_LENGTH = 8000;

function listNodes(parent: SyntaxNode | null | undefined): SyntaxNode[] {
  const nodes: SyntaxNode[] = [];
  for (let node = parent?.firstChild; node; node = node.nextSibling) if (node.name !== 'LineComment') nodes.push(node);
  return nodes;
}

function unquote(literal: string): string {
  const body = literal.slice(1, -1);
  if (literal.startsWith('`')) return body;
  const escaped = body.replace(/\\.|"/gs, (found) => ({ '"': '\\"', "\\'": "'" })[found] ?? found);
  return JSON.parse(`"${escaped}"`) as string;
}

function parseNumber(text: string): number {
  const duration = parseDurationMs(text);
  return duration === undefined ? Number(text.replace(/\s|_/g, '').replace(/inf$/i, 'Infinity')) : duration / SECOND_MS;
}

function convertTree(source: string, root: SyntaxNode): PromqlExpr {
  const textOf = (node: SyntaxNode | null | undefined): string => (node ? source.slice(node.from, node.to) : '');
  const nameOf = (node: SyntaxNode | undefined): string =>
    node?.name === 'LabelName' ? textOf(node) : unquote(textOf(node));
  const labelsOf = (node: SyntaxNode | null | undefined): string[] => listNodes(node).map(nameOf);

  function toSelector(node: SyntaxNode): PromqlSelector {
    let name = textOf(node.getChild('Identifier'));
    const matchers: PromqlLabelMatcher[] = [];
    for (const part of listNodes(node.getChild('LabelMatchers'))) {
      const [label, operator, value] = listNodes(part);
      if (!operator) name = unquote(textOf(part));
      else
        matchers.push({
          label: nameOf(label),
          operator: textOf(operator) as PromqlLabelMatcher['operator'],
          value: unquote(textOf(value)),
        });
    }
    return { type: 'selector', name, matchers, suffix: '' };
  }

  function toBinary(node: SyntaxNode, parts: SyntaxNode[]): PromqlBinaryExpr {
    const clause = node.getChild('MatchingModifierClause');
    const [labels, included] = clause?.getChildren('GroupingLabels') ?? [];
    const group = (['left', 'right'] as const).find((side) =>
      clause?.getChild(side === 'left' ? 'GroupLeft' : 'GroupRight'),
    );
    return {
      type: 'binary',
      operator: textOf(parts[1]).toLowerCase(),
      left: convert(parts[0]),
      right: convert(parts.at(-1)),
      isBool: node.getChild('BoolModifier') !== null,
      matching: clause
        ? { isOn: clause.getChild('On') !== null, labels: labelsOf(labels), group, included: labelsOf(included) }
        : undefined,
    };
  }

  function toAggregate(node: SyntaxNode): PromqlExpr {
    const modifier = node.getChild('AggregateModifier');
    const args = listNodes(node.getChild('FunctionCallBody'));
    return {
      type: 'aggregate',
      operator: textOf(node.getChild('AggregateOp')).toLowerCase(),
      isWithout: Boolean(modifier?.getChild('Without')),
      labels: labelsOf(modifier?.getChild('GroupingLabels')),
      parameter: args.length > 1 ? convert(args[0]) : undefined,
      of: convert(args.at(-1)),
    };
  }

  function addSuffix(node: SyntaxNode, first: SyntaxNode | undefined): PromqlExpr {
    const of = convert(first);
    const suffix = source.slice(first?.to, node.to);
    const isAttached = node.name !== 'SubqueryExpr' && (of.type === 'selector' || of.type === 'subquery');
    return isAttached ? { ...of, suffix: of.suffix + suffix } : { type: 'subquery', of, suffix };
  }

  function convert(node: SyntaxNode | undefined): PromqlExpr {
    const parts = listNodes(node);
    switch (node?.name) {
      case 'PromQL':
      case 'ParenExpr':
        return convert(parts[0]);
      case 'NumberDurationLiteral':
        return { type: 'number', value: parseNumber(textOf(node)) };
      case 'VectorSelector':
        return toSelector(node);
      case 'BinaryExpr':
        return toBinary(node, parts);
      case 'AggregateExpr':
        return toAggregate(node);
      case 'FunctionCall':
        return { type: 'call', name: textOf(parts[0]), args: listNodes(parts[1]).map(convert) };
      case 'UnaryExpr': {
        const right = convert(parts[1]);
        return textOf(parts[0]) === '-'
          ? { type: 'binary', operator: '*', left: { type: 'number', value: -1 }, right }
          : right;
      }
      case 'MatrixSelector':
      case 'SubqueryExpr':
      case 'OffsetExpr':
      case 'StepInvariantExpr':
        return addSuffix(node, parts[0]);
      default:
        return { type: 'verbatim', text: textOf(node) };
    }
  }

  return convert(root);
}

/** Undefined if it is not PromQL, or is too long. */
export function parsePromql(source: string): PromqlExpr | undefined {
  if (source.length > MAX_EXPRESSION_LENGTH) return undefined;
  try {
    return convertTree(source, parser.configure({ strict: true }).parse(source).topNode);
  } catch {
    return undefined;
  }
}
