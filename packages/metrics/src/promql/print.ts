import type { PromqlBinaryExpr, PromqlExpr, PromqlSelector } from './syntax-tree.ts';

const printLabel = (label: string): string => (/^[a-z_]\w*$/i.test(label) ? label : JSON.stringify(label));
const printLabels = (labels: string[]): string => `(${labels.map(printLabel).join(', ')})`;

function printSelector({ name, matchers, suffix }: PromqlSelector): string {
  const isPlain = /^([a-z_:][\w:]*)?$/i.test(name);
  const parts = [
    ...(isPlain ? [] : [JSON.stringify(name)]),
    ...matchers.map(({ label, operator, value }) => `${printLabel(label)}${operator}${JSON.stringify(value)}`),
  ];
  return `${isPlain ? name : ''}${parts.length > 0 ? `{${parts.join(',')}}` : ''}${suffix}`;
}

function printOperand(expr: PromqlExpr): string {
  const needsParentheses =
    expr.type === 'binary' || expr.type === 'verbatim' || (expr.type === 'number' && expr.value < 0);
  return needsParentheses ? `(${printPromql(expr)})` : printPromql(expr);
}

function printBinary({ left, operator, right, isBool, matching }: PromqlBinaryExpr): string {
  const words = [
    printOperand(left),
    operator,
    isBool && 'bool',
    matching && `${matching.isOn ? 'on' : 'ignoring'} ${printLabels(matching.labels)}`,
    matching?.group && `group_${matching.group} ${printLabels(matching.included)}`,
    printOperand(right),
  ];
  return words.filter(Boolean).join(' ');
}

export function printPromql(expr: PromqlExpr): string {
  switch (expr.type) {
    case 'number':
      return String(expr.value).replace('Infinity', 'Inf');
    case 'verbatim':
      return expr.text;
    case 'selector':
      return printSelector(expr);
    case 'subquery':
      return `${printOperand(expr.of)}${expr.suffix}`;
    case 'call':
      return `${expr.name}(${expr.args.map(printPromql).join(', ')})`;
    case 'binary':
      return printBinary(expr);
    case 'aggregate': {
      const { operator, isWithout, labels, parameter, of } = expr;
      const grouping = isWithout || labels.length > 0 ? ` ${isWithout ? 'without' : 'by'} ${printLabels(labels)} ` : '';
      return `${operator}${grouping}(${parameter ? `${printPromql(parameter)}, ` : ''}${printPromql(of)})`;
    }
  }
}
