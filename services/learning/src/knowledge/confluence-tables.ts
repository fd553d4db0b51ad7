const TABLE_TAG = /<\/?table\b[^<>]*>|<tr\b[^<>]*>|<t[dh]\b[^<>]*>/g;
const MOST_COLUMNS = 100;
const EMPTY_CELL = '<td>-</td>';

const readSpan = (tag: string, name: string): number => Number(new RegExp(`${name}="(\\d+)"`).exec(tag)?.[1] ?? 1);

/** Markdown has no merged cells. Without a cell for each place that they cover, the next would slip under another header. */
export function expandMergedCells(html: string): string {
  // For each column, the first row in which it is free. A table inside a cell has its own.
  const open: { row: number; column: number; freeFrom: number[] }[] = [];
  return html.replace(TABLE_TAG, (tag) => {
    const table = open.at(-1);
    if (tag.startsWith('<table')) open.push({ row: 0, column: 0, freeFrom: [] });
    else if (tag.startsWith('</table')) open.pop();
    else if (table && tag.startsWith('<tr')) Object.assign(table, { row: table.row + 1, column: 0 });
    else if (table) {
      const from = table.column;
      while ((table.freeFrom[table.column] ?? 0) > table.row) table.column++;
      const covered = table.column - from;
      const end = Math.min(table.column + readSpan(tag, 'colspan'), MOST_COLUMNS);
      for (let column = table.column; column < end; column++)
        table.freeFrom[column] = table.row + readSpan(tag, 'rowspan');
      table.column++;
      return EMPTY_CELL.repeat(covered) + tag;
    }
    return tag;
  });
}
