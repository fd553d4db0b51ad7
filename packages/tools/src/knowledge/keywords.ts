const MOST_WORDS = 12;
const STOP_WORDS = 'a an and are do for how i in is it of on or the to was what when why with 的 了 是'.split(' ');

/** The words of a query, in lower case. Chinese is split too. */
export function extractKeywords(query: string): string[] {
  const segments = [...new Intl.Segmenter('zh', { granularity: 'word' }).segment(query.toLowerCase())];
  const words = segments.flatMap(({ segment, isWordLike }) =>
    isWordLike && !STOP_WORDS.includes(segment) ? segment : [],
  );
  return [...new Set(words)].slice(0, MOST_WORDS);
}
