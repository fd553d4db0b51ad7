const FIX_COMMAND =
  /(?:^|[.?,;!] |\b(?:and|then) )(?:(?:please|pls|now|just|(?:can|could|would|will) you) )*(?:fix|repair|remediate)(?![\w:-]| (?:is|was)\b)|(?:^|[,。?;!并]|请|帮我|帮忙|然后) ?修(?:复|好|一下)(?![了过是:]|方[法案式]|建议|步骤)/;
const FIX_DISCUSSION =
  /\b(?:how|don['’]t|do not|never|should)\b.*\b(?:fix|repair|remediate)|(?:如何|怎么(?!了|回事)|怎样|不要|不用|别).*修/;

/** The default of a question's `remediate`: whether it tells us to fix something, which asking how to does not. */
export function asksForFix(question: string): boolean {
  const text = question.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim();
  return FIX_COMMAND.test(text) && !FIX_DISCUSSION.test(text);
}
