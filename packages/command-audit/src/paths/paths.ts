// Whether a path may be read. Only its text is judged: the files themselves are on another machine.
import { posix } from 'node:path';
import type { Concern } from '../concerns.ts';
import type { Inquiry } from '../inquiry.ts';
import { BELOW, hasWildcard, isUnknown, PLAIN, STAR, shown } from '../marks.ts';
import { asGlob, overlap } from './glob.ts';
import { HARMLESS_NAME, OPEN, PIPE, PUBLIC, SECRETS, SOCKETS, TAME, UNCERTAIN } from './places.ts';

/** One file, or everything below a folder. */
export type Reach = 'file' | 'tree';

/** A number from a substitution can complete a name, as in id_ed25519. */
const PART_OF_A_NAME = new RegExp(`(?<=[^/])${PLAIN}|${PLAIN}(?=[^/])`, 'g');

const namesIn = (path: string): string[] => path.split('/').filter(Boolean);

/** In dash, `.*` matches `..`. After a link, `..` does not lead back to where the text says. */
const climbs = (path: string): boolean => namesIn(path).some((name) => name.startsWith('.') && overlap(name, '..'));

const isWithin = (places: string[], path: string): boolean =>
  !climbs(path) && places.some((place) => `${path}/`.startsWith(`${place}/`));

export const hasTameNames = (path: string): boolean => isWithin(TAME, path);

export const resolve = (folder: string, path: string): string =>
  path.startsWith('/') || folder === '' ? path : `${folder}/${path}`;

/** Whether the path, as it is spelled, has the place anywhere in it. */
function spells(names: string[], place: string): boolean {
  const wanted = namesIn(asGlob(place.toLowerCase()));
  return names.some((_, at) => wanted.every((name, index) => overlap(name, names[at + index] ?? '')));
}

/** Whether the path can match the place or something in it, or as a tree can hold it. */
function canReach(path: string, reach: Reach, place: string): boolean {
  const [names, wanted] = [namesIn(path), namesIn(asGlob(place))];
  if (!path.startsWith('/') || !place.startsWith('/') || (reach === 'file' && names.length < wanted.length))
    return false;
  return wanted.slice(0, names.length).every((name, index) => overlap(name, names[index] ?? ''));
}

function concernAbout(given: string, asked: Reach, ownSecrets: string[]): Concern | undefined {
  const [start = '', ...below] = given.split(BELOW);
  const reach = below.length > 0 ? 'tree' : asked;
  const path = posix.normalize(start).replace(PART_OF_A_NAME, STAR);
  if (given === PIPE || (reach === 'file' && ['-', '/dev/null', '/dev/stdin'].includes(given))) return undefined;
  if (isWithin(SOCKETS, path)) return 'sends';

  const isOpen = isWithin(OPEN, path);
  // /proc/net and /proc/sys are no processes, and /proc/kcore is no folder, whatever /proc/* matches.
  const applies = (place: string): boolean =>
    !place.startsWith('/proc/') || (!isOpen && (place.includes('*') || !/^\/proc\/[^/]+\/[^/]+$/.test(path)));
  const secrets = [...(reach === 'file' && PUBLIC.test(path) ? [] : SECRETS.filter(applies)), ...ownSecrets];
  const spelled = namesIn(shown(path).toLowerCase());
  if (secrets.some((place) => spells(spelled, place) || canReach(path, reach, place))) return 'credentials';

  if (isUnknown(given)) return 'unknown';
  if (climbs(given) || UNCERTAIN.some((place) => applies(place) && canReach(path, 'file', place))) return 'files';
  if (isOpen) return undefined;
  if (reach === 'tree') return 'files';
  return !hasWildcard(path) || HARMLESS_NAME.test(path) || path.startsWith('/proc/') ? undefined : 'files';
}

/** What is wrong with reading the path from each folder that the shell may be in. */
export function judgePath(inquiry: Inquiry, folders: string[], path: string, reach: Reach): [Concern, string][] {
  return [...new Set(folders.map((folder) => resolve(folder, path)))].flatMap((full): [Concern, string][] => {
    inquiry.spend(Math.ceil(full.length / 8));
    const concern = concernAbout(full, reach, inquiry.rules.secret_paths);
    return concern ? [[concern, full]] : [];
  });
}
