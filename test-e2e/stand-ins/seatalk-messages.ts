// What SeaTalk accepts as a message. Where its limits are uncertain, this holds the stricter reading.

const ofType = (elements: any[], type: string) => elements.filter((one) => one.element_type === type);
const within = (text: unknown, most: number) => typeof text === 'string' && text !== '' && text.length <= most;

export function listButtons(elements: any[] = []): any[] {
  return elements.flatMap((one) => one.button_group ?? one.button ?? []);
}

function isValidCard(elements: any[]) {
  const titles = ofType(elements, 'title');
  const descriptions = ofType(elements, 'description');
  const groups = ofType(elements, 'button_group');
  const buttons = listButtons(elements);
  return (
    elements.length > 0 &&
    titles.length <= 3 &&
    titles.every(({ title }) => within(title.text, 120)) &&
    descriptions.length <= 5 &&
    descriptions.every(({ description }) => within(description.text, 1000)) &&
    groups.length <= 3 &&
    groups.every(({ button_group: group }) => group.length >= 1 && group.length <= 3) &&
    buttons.length <= 5 &&
    buttons.every((one) => within(one.text, 50) && (one.button_type === 'redirect' || within(one.value, 200)))
  );
}

/** The error code for a message, or 0. */
export function validateMessage(message: any): number {
  if (message.tag === 'interactive_message') return isValidCard(message.interactive_message.elements) ? 0 : 102;
  if (message.tag !== 'text') return 4000;
  if (!message.text.content) return 4003;
  if (message.thread_id && readMessageContent(message).mentions.includes('0')) return 4011;
  return Buffer.byteLength(message.text.content) > 4096 ? 4001 : 0;
}

/** What a reader sees, and whom it notifies. Any tag counts, even an escaped one. */
export function readMessageContent(message: any) {
  const elements: any[] | undefined = message.interactive_message?.elements;
  const raw: string =
    elements?.flatMap((one) => (one.title ?? one.description)?.text ?? []).join('\n') ?? message.text.content;
  return {
    elements,
    raw,
    text: message.text?.format === 2 ? raw : raw.replace(/\\(.)/g, '$1'),
    mentions: [...raw.matchAll(/<mention-tag[^>]*?(?:email|id)=([^"]*)/gi)].map(([, who]) => who),
    /** The values of the callback buttons. */
    buttons: listButtons(elements).flatMap((one) => one.value ?? []) as string[],
  };
}
