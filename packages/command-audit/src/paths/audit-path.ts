// Whether a path may be read. Only its text is judged: the files themselves are on another machine.

import { posix } from 'node:path';
import {
  hasUnknownTextMarker,
  hasWildcard,
  renderMarkers,
  SAFE_WORD_MARKER,
  STAR_MARKER,
  SUBPATH_MARKER,
} from '../argument-markers.ts';
import type { AuditState } from '../audit-state.ts';
import type { ConcernCode } from '../concerns.ts';
import { type PathReadDepth } from '../program-rule.ts';
import { globsOverlap, toMarkedGlob } from './glob.ts';
import {
  PROCESS_SUBSTITUTION_PATH,
  PUBLIC_KEY_FILE_PATTERN,
  SAFE_FILE_NAME_PATTERN,
  SECRET_FREE_FOLDERS,
  SECRET_PATHS,
  SOCKET_PSEUDO_PATHS,
  SYSTEM_NAMED_FOLDERS,
  UNSAFE_LINKS_AND_DEVICES,
} from './known-paths.ts';

/** A number from a substitution can complete a name, as in id_ed25519. */
const PART_OF_A_NAME = new RegExp(`(?<=[^/])${SAFE_WORD_MARKER}|${SAFE_WORD_MARKER}(?=[^/])`, 'g');

const splitPath = (path: string): string[] => path.split('/').filter(Boolean);

/** In dash, `.*` matches `..`. After a link, `..` does not lead back to where the text says. */
const mayLeaveFolder = (path: string): boolean =>
  splitPath(path).some((name) => name.startsWith('.') && globsOverlap(name, '..'));

const isWithin = (places: string[], path: string): boolean =>
  !mayLeaveFolder(path) && places.some((place) => `${path}/`.startsWith(`${place}/`));

export const isInSystemNamedFolder = (path: string): boolean => isWithin(SYSTEM_NAMED_FOLDERS, path);

export const resolvePath = (folder: string, path: string): string =>
  path.startsWith('/') || folder === '' ? path : `${folder}/${path}`;

/** Whether the path contains the known path at any depth. */
function containsPath(names: string[], place: string): boolean {
  const wanted = splitPath(toMarkedGlob(place.toLowerCase()));
  return names.some((_, at) => wanted.every((name, index) => globsOverlap(name, names[at + index] ?? '')));
}

/** Whether the path can match the place or something in it, or as a tree can hold it. */
function canReach(path: string, depth: PathReadDepth, place: string): boolean {
  const [names, wanted] = [splitPath(path), splitPath(toMarkedGlob(place))];
  if (!path.startsWith('/') || !place.startsWith('/') || (depth === 'file' && names.length < wanted.length))
    return false;
  return wanted.slice(0, names.length).every((name, index) => globsOverlap(name, names[index] ?? ''));
}

function auditPath(given: string, asked: PathReadDepth, ownSecrets: string[]): ConcernCode | undefined {
  const [start = '', ...below] = given.split(SUBPATH_MARKER);
  const depth = below.length > 0 ? 'tree' : asked;
  const path = posix.normalize(start).replace(PART_OF_A_NAME, STAR_MARKER);
  if (given === PROCESS_SUBSTITUTION_PATH || (depth === 'file' && ['-', '/dev/null', '/dev/stdin'].includes(given)))
    return undefined;
  if (isWithin(SOCKET_PSEUDO_PATHS, path)) return 'sends';

  const isOpen = isWithin(SECRET_FREE_FOLDERS, path);
  // /proc/net and /proc/sys are no processes, and /proc/kcore is no folder, whatever /proc/* matches.
  const applies = (place: string): boolean =>
    !place.startsWith('/proc/') || (!isOpen && (place.includes('*') || !/^\/proc\/[^/]+\/[^/]+$/.test(path)));
  const secrets = [
    ...(depth === 'file' && PUBLIC_KEY_FILE_PATTERN.test(path) ? [] : SECRET_PATHS.filter(applies)),
    ...ownSecrets,
  ];
  const spelled = splitPath(renderMarkers(path).toLowerCase());
  if (secrets.some((place) => containsPath(spelled, place) || canReach(path, depth, place))) return 'credentials';

  if (hasUnknownTextMarker(given)) return 'unknown';
  if (
    mayLeaveFolder(given) ||
    UNSAFE_LINKS_AND_DEVICES.some((place) => applies(place) && canReach(path, 'file', place))
  )
    return 'files';
  if (isOpen) return undefined;
  if (depth === 'tree') return 'files';
  return !hasWildcard(path) || SAFE_FILE_NAME_PATTERN.test(path) || path.startsWith('/proc/') ? undefined : 'files';
}

/** Returns the concerns about reading the path, from each folder that the shell may be in. */
export function auditPathRead(
  audit: AuditState,
  folders: string[],
  path: string,
  depth: PathReadDepth,
): [ConcernCode, string][] {
  return [...new Set(folders.map((folder) => resolvePath(folder, path)))].flatMap((full): [ConcernCode, string][] => {
    audit.spend(Math.ceil(full.length / 8));
    const concern = auditPath(full, depth, audit.rules.secret_paths);
    return concern ? [[concern, full]] : [];
  });
}
