import { encodeButton } from '../button.ts';
import { CARD_LIMITS, type CardContent } from '../chat.ts';
import { clip, splitText } from '../clip.ts';

const HEADER_CHARACTERS = 150;
const SECTION_CHARACTERS = 3000;
const STYLES: Record<string, string> = { approve: 'primary', reject: 'danger' };
/** Slack has no way to escape these. */
const LOOK_ALIKES: Record<string, string> = { '*': '∗', _: '＿', '~': '∼', '`': 'ˋ' };

function escaped(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

function plain(text: string): object {
  return { type: 'plain_text', text, emoji: false };
}

/** Plain, unless it mentions members, which takes markup. */
export function textMessage(text: string, memberIds: string[]): object {
  const tags = memberIds.map((id) => `<@${id}> `).join('');
  const shown = tags ? text.replace(/[*_~`]/g, (marker) => LOOK_ALIKES[marker] ?? '') : text;
  return { text: tags + escaped(shown), mrkdwn: tags !== '' };
}

export function cardMessage({ title, sections, buttons, link }: CardContent): object {
  const parts = sections.flatMap((text) =>
    escaped(text).length > SECTION_CHARACTERS ? splitText(text, SECTION_CHARACTERS / '&amp;'.length) : text,
  );
  const elements = [
    ...buttons.map((button) => ({
      type: 'button',
      action_id: button.act,
      text: plain(button.label),
      value: encodeButton(button),
      style: STYLES[button.act],
    })),
    { type: 'button', action_id: 'open', text: plain(link.label), url: link.url },
  ];
  const heading = clip(title, CARD_LIMITS.title);
  return {
    ...textMessage(heading, []),
    blocks: [
      { type: 'header', text: plain(clip(escaped(heading), HEADER_CHARACTERS)) },
      ...parts.map((text) => ({ type: 'section', text: plain(escaped(text)) })),
      { type: 'actions', elements },
    ],
  };
}
