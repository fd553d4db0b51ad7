/** Cells by heading, in capitals. A column that the table lacks is undefined, and an empty cell is ''. */
export type KubectlTableRow = Record<string, string | undefined>;

const MULTI_WORD_HEADINGS =
  /^(?:LAST SEEN|FIRST SEEN|NOMINATED NODE|READINESS GATES|ACCESS MODES|RECLAIM POLICY|NODE SELECTOR|LAST SCHEDULE|MIN AVAILABLE|MAX UNAVAILABLE|ALLOWED DISRUPTIONS)/;
const HEADING = new RegExp(`${MULTI_WORD_HEADINGS.source.slice(1)}|\\S+`, 'g');
const MAX_COLUMNS = 40;

/** A table that was retyped, or pasted through a chat, has lost its alignment. Its last column takes what is left. */
function splitUnalignedRow(line: string, count: number): string[] {
  const spaced = line.trim().split(/\t+ *| {2,}/);
  const cells = spaced.length >= count ? spaced : (line.match(/\S+(?: \([^()]{1,40}\))?/g) ?? []);
  return [...cells.slice(0, count - 1), cells.slice(count - 1).join(' ')];
}

/** Cells are cut where the headings start, as they may be empty or hold spaces. */
export function parseKubectlTable([header = '', ...lines]: string[]): KubectlTableRow[] {
  const headings = [...header.toUpperCase().matchAll(HEADING)].slice(0, MAX_COLUMNS);
  const starts = headings.map(({ index }) => index);
  return lines
    .filter((line) => !/^[\s-]*$/.test(line))
    .map((line) => {
      const isAligned = starts.every((at, column) => column === 0 || line.slice(at - 2, at).trim() === '');
      const cells = isAligned
        ? starts.map((at, column) => line.slice(column && at, starts[column + 1]).trim())
        : splitUnalignedRow(line, starts.length);
      return Object.fromEntries(headings.map(([heading], column) => [heading, cells[column] ?? '']));
    });
}
