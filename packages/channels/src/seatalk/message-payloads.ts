import { encodeButton } from '../button-encoding.ts';
import { CARD_SIZE_LIMITS, type CardContent, type OutgoingTextMessage } from '../chat-client.ts';
import { truncate, truncateBytes } from '../truncate.ts';

const MARKDOWN = 1;
const PLAIN = 2;
/** The limit is 4096, in characters or in bytes. */
const MOST_BYTES = 4000;
const BUTTONS_IN_A_ROW = 3;

/** SeaTalk does not promise that a tag is inert in plain text, so each gets a look-alike of the same length. */
function neutraliseMentions(text: string): string {
  return text.replace(/<(?=[\s/]{0,9}mention-tag)/gi, '‹').replace(/(?<=seatalk):(?=\/\/)/gi, '꞉');
}

/** The message is plain text unless it mentions someone, which needs Markdown. */
export function buildSeatalkTextPayload({ text, mentions = [] }: OutgoingTextMessage): object {
  const tags = mentions.map((email) => `<mention-tag target="seatalk://user?email=${email}"/> `).join('');
  const content = tags ? tags + neutraliseMentions(text).replace(/[\\`*_~]/g, '\\$&') : neutraliseMentions(text);
  return { tag: 'text', text: { format: tags ? MARKDOWN : PLAIN, content: truncateBytes(content, MOST_BYTES) } };
}

export function buildSeatalkCardElements({ title, sections, picture, buttons, link }: CardContent): object[] {
  const page = { type: 'web', path: link.url };
  const all = [
    ...buttons.map((button) => ({ button_type: 'callback', text: button.label, value: encodeButton(button) })),
    { button_type: 'redirect', text: link.label, desktop_link: page, mobile_link: page },
  ].slice(0, CARD_SIZE_LIMITS.buttons);
  return [
    { element_type: 'title', title: { text: neutraliseMentions(truncate(title, CARD_SIZE_LIMITS.title)) } },
    ...sections.flatMap((text, index) => [
      { element_type: 'description', description: { format: PLAIN, text: neutraliseMentions(text) } },
      ...(picture?.afterSection === index
        ? [{ element_type: 'image', image: { content: picture.draw().toString('base64') } }]
        : []),
    ]),
    ...[all.slice(0, BUTTONS_IN_A_ROW), all.slice(BUTTONS_IN_A_ROW)]
      .filter((row) => row.length > 0)
      .map((row) => ({ element_type: 'button_group', button_group: row })),
  ];
}
