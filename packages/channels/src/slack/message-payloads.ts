import { encodeButton } from '../button-encoding.ts';
import { CARD_SIZE_LIMITS, type CardContent } from '../chat-client.ts';
import { splitTextByBytes, truncate } from '../truncate.ts';

const HEADER_CHARACTERS = 150;
const SECTION_CHARACTERS = 3000;
const STYLES: Record<string, string> = { approve: 'primary', reject: 'danger' };
/** Slack has no way to escape these. */
const LOOK_ALIKES: Record<string, string> = { '*': '∗', _: '＿', '~': '∼', '`': 'ˋ' };

function escapeMarkup(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

function plainText(text: string): object {
  return { type: 'plain_text', text, emoji: false };
}

/** The message is plain text unless it mentions members, which needs markup. */
export function buildSlackTextPayload(text: string, memberIds: string[]): object {
  const tags = memberIds.map((id) => `<@${id}> `).join('');
  const shown = tags ? text.replace(/[*_~`]/g, (marker) => LOOK_ALIKES[marker] ?? '') : text;
  return { text: tags + escapeMarkup(shown), mrkdwn: tags !== '' };
}

export function buildSlackCardPayload({ title, sections, buttons, link }: CardContent): object {
  const parts = sections.flatMap((text) =>
    escapeMarkup(text).length > SECTION_CHARACTERS ? splitTextByBytes(text, SECTION_CHARACTERS / '&amp;'.length) : text,
  );
  const elements = [
    ...buttons.map((button) => ({
      type: 'button',
      action_id: button.act,
      text: plainText(button.label),
      value: encodeButton(button),
      style: STYLES[button.act],
    })),
    { type: 'button', action_id: 'open', text: plainText(link.label), url: link.url },
  ];
  const heading = truncate(title, CARD_SIZE_LIMITS.title);
  return {
    ...buildSlackTextPayload(heading, []),
    blocks: [
      { type: 'header', text: plainText(truncate(escapeMarkup(heading), HEADER_CHARACTERS)) },
      ...parts.map((text) => ({ type: 'section', text: plainText(escapeMarkup(text)) })),
      { type: 'actions', elements },
    ],
  };
}
