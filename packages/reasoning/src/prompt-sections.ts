// Puts a prompt together from parts, within a number of tokens.
import { estimateTokens } from '@dod/models';
import { truncateText } from '@dod/observations';
import type { StoredObservation } from '@dod/tools';

export interface PromptSection {
  heading: string;
  text: string;
  /** Text that the operators wrote. Anything else is marked as data, whose orders the model is not to follow. */
  trusted?: boolean;
  /** Its relative share of the tokens when not everything fits. Default: 1. */
  weight?: number;
}

const CUT = '\n(cut)';
const LONGEST_HEADING = 300;
/** With less room than this, a section would show little but its heading. */
const LEAST_TOKENS = 60;

/** The start of a text, within a number of tokens. */
function cutTo(text: string, tokens: number): string {
  if (estimateTokens(text) <= tokens) return text;
  let kept = text;
  while (kept !== '' && estimateTokens(kept + CUT) > tokens) {
    kept = truncateText(
      kept,
      Math.floor(kept.length * Math.max(0, Math.min(0.95, tokens / estimateTokens(kept + CUT)))),
    );
  }
  return kept + CUT;
}

const escapeDataTags = (text: string): string => text.replace(/<(?=[\s/]{0,9}data\b)/gi, '‹');

/** Renders a section within a number of tokens. Untrusted text cannot close its `<data>` tag. */
function render({ heading, text, trusted }: PromptSection, tokens = Infinity): string {
  const title = truncateText(escapeDataTags(heading).replace(/\s+/g, ' '), LONGEST_HEADING);
  const framed = (body: string): string =>
    trusted ? `## ${title}\n${body}\n` : `<data>\n## ${title}\n${body}\n</data>\n`;
  return framed(cutTo(trusted ? text : escapeDataTags(text), tokens - estimateTokens(framed('')) - 1));
}

/** Only an observation's summary ever enters a prompt. */
export const observationToSection = ({ id, source, summary }: StoredObservation): PromptSection => ({
  heading: `${id}, source ${source}`,
  text: summary,
});

/** Divides the room by weight. What a short section does not need goes to the long ones. */
function allocateTokens(sections: PromptSection[], tokens: number): number[] {
  const claims = sections.map((one) => ({ wants: estimateTokens(render(one)) + 2, weight: one.weight ?? 1, gets: 0 }));
  let room = tokens;
  let weights = claims.reduce((sum, { weight }) => sum + weight, 0);
  for (const claim of claims.toSorted((one, other) => one.wants / one.weight - other.wants / other.weight)) {
    claim.gets = Math.min(claim.wants, Math.floor((room * claim.weight) / weights));
    room -= claim.gets;
    weights -= claim.weight;
  }
  return claims.map(({ gets }) => gets);
}

/** The sections in their order. When there are too many for each to say something, the lightest and earliest go. */
export function renderSectionsWithinTokens(sections: PromptSection[], tokens: number): string {
  let kept = sections.filter(({ text }) => text !== '');
  for (;;) {
    const shares = allocateTokens(kept, tokens);
    const texts = kept.map((one, index) => render(one, shares[index]));
    const isStarved = kept.some((one, index) => (shares[index] ?? 0) < LEAST_TOKENS && texts[index] !== render(one));
    const prompt = texts.join('');
    if (kept.length === 0 || (!isStarved && estimateTokens(prompt) <= tokens)) return prompt;
    const lightest = kept.reduce((least, one) => ((one.weight ?? 1) < (least.weight ?? 1) ? one : least));
    kept = kept.filter((one) => one !== lightest);
  }
}
