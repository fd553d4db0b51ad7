// Keeps text from being read as markup by chats that have no way to escape it.
import type { OutgoingTextMessage } from '../chat-client.ts';

const FULL_WIDTH_OFFSET = 0xfee0;

export function toFullWidth(text: string, characters: RegExp): string {
  return text.replace(characters, (character) => String.fromCharCode(character.charCodeAt(0) + FULL_WIDTH_OFFSET));
}

/** Whether a line is the address of the dashboard, or of an incident in it. */
export function isDashboardLink(line: string, publicUrl: string): boolean {
  return line.startsWith(publicUrl) && /^\/(?:incidents\/INC-\d+)?$/.test(line.slice(publicUrl.length));
}

/** Chats turn a bare address into a link, so every address but dod-agent's own is broken up. */
export function preventAutoLinks(text: string, publicUrl: string): string {
  return text
    .split('\n')
    .map((line) => (isDashboardLink(line, publicUrl) ? line : line.replaceAll('://', '：//')))
    .join('\n');
}

/** The text can then mention nobody, and holds no tag and no link but dod-agent's own. */
export function neutralizeMarkup(text: string, publicUrl: string): string {
  return toFullWidth(preventAutoLinks(text, publicUrl), /[<>[\]@]/g);
}

/** A group's webhook cannot mention anyone by email address, so the people are only named, after the first line. */
export function insertMentionedNames({ text, mentions = [] }: OutgoingTextMessage): string {
  return mentions.length === 0 ? text : text.replace(/$/m, () => `\n👤 ${mentions.join(', ')}`);
}
