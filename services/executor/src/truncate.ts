/** About `length` characters of a longer text: its start, and more of its end, where an error mostly is. */
export function truncateMiddle(text: string, length: number): string {
  if (text.length <= length) return text;
  const [start, end] = [text.slice(0, length / 4), text.slice(-Math.ceil(length * 0.75))];
  return `${start}\n[${text.length - start.length - end.length} characters left out]\n${end}`.toWellFormed();
}
