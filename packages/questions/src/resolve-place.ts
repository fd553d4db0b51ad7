// Matches the names in a question with the things that exist.
import { findClosestName, groupBy } from '@dod/runtime';
import type { QuestionPlace } from './subject.ts';

export interface KnownName {
  /** A Kubernetes kind, or Workload, Team, Alert or Cluster. */
  kind: string;
  name: string;
  namespace?: string | undefined;
  /** It lacks replicas, or has an open incident. Among namesakes, such a one is probably meant. */
  isTroubled?: boolean;
}

export interface NameDirectory {
  /** Where two are the same thing, the earlier one gives the kind. */
  names: KnownName[];
  /** False when a list could not be read, so a name that is not here may still exist. */
  isComplete: boolean;
}

export type PlaceDoubt =
  | { reason: 'not-found'; name: string; namespace?: string | undefined; nearest?: QuestionPlace | undefined }
  | { reason: 'ambiguous'; name: string; namespaces: string[] }
  | { reason: 'several'; names: string[] };

export type NameIndex = Map<string, KnownName[]>;

/** Each thing by its name, and by its short names where those are free: `cart` for `cart-svc`, `shop` for `prod-shop`. */
export function indexNames(names: KnownName[]): NameIndex {
  const exact = groupBy(names, ({ name }) => name.toLowerCase());
  const short = names.flatMap((known) => {
    const { kind, name } = known;
    const bare = name.replace(/-?(?:service|svc)$/, '');
    const forms =
      kind === 'Namespace'
        ? [name.slice(name.indexOf('-') + 1), name.replaceAll('-', '')]
        : [bare, `${bare}-service`, `${bare}-svc`];
    return [...new Set(forms)].map((form) => ({ form, known }));
  });
  const index: NameIndex = new Map(exact);
  for (const [form, same] of groupBy(short, (one) => one.form))
    if (form && !exact.has(form))
      index.set(
        form,
        same.map(({ known }) => known),
      );
  return index;
}

export function toPlace({ kind, name, namespace }: KnownName): QuestionPlace {
  if (kind === 'Namespace') return { namespace: name };
  if (kind === 'Team') return { team: name };
  if (kind === 'Alert') return { alert: name };
  return kind === 'Cluster' ? { cluster: name } : { namespace, target: { kind, name } };
}

const isObject = ({ kind }: KnownName): boolean => !/^(?:Namespace|Team|Alert|Cluster)$/.test(kind);

export function describeMissingName(name: string, namespace: string | undefined, index: NameIndex): PlaceDoubt {
  const isInScope = (known: KnownName): boolean => !namespace || known.namespace === namespace;
  const spellings = [...index].filter(([, same]) => same.some(isInScope)).map(([spelling]) => spelling);
  const nearest = index.get(findClosestName(name, spellings) ?? '')?.find(isInScope) ?? index.get(name)?.[0];
  return { reason: 'not-found', name, namespace, nearest: nearest && toPlace(nearest) };
}

export interface NamedWord {
  text: string;
  /** The kind that the words beside it give, as in "namespace shop". */
  kind?: string | undefined;
}

interface PlaceHints {
  /** The namespace that the request is limited to. */
  given: string | undefined;
  /** The conversation's namespace, whose workload is meant before a namesake elsewhere. */
  current: string | undefined;
  prefersTeam: boolean;
}

function chooseObject(text: string, found: KnownName[], current: string | undefined): QuestionPlace | PlaceDoubt {
  const namespaces = [...new Set(found.flatMap(({ namespace }) => namespace ?? []))].sort();
  const troubled = new Set(found.filter(({ isTroubled }) => isTroubled).map(({ namespace }) => namespace));
  const chosen = found.find(
    ({ namespace }) =>
      namespaces.length <= 1 ||
      (current && namespaces.includes(current)
        ? namespace === current
        : troubled.size === 1 && troubled.has(namespace)),
  );
  return chosen ? toPlace(chosen) : { reason: 'ambiguous', name: text, namespaces };
}

/** The one place that the words name together, or why they name none. */
export function resolvePlace(words: NamedWord[], index: NameIndex, hints: PlaceHints): QuestionPlace | PlaceDoubt {
  const meanings = words.map(({ text, kind }) => {
    const all = index.get(text) ?? [];
    const fitting = all.filter((known) => known.kind === kind || (kind === 'Workload' && isObject(known)));
    return { text, all: fitting.length > 0 ? fitting : all };
  });
  const findKind = (all: KnownName[], kind: string): KnownName[] => all.filter((known) => known.kind === kind);
  const team = meanings.flatMap(({ all }) => findKind(all, 'Team'));
  if (hints.prefersTeam && team[0] && meanings.length === 1) return toPlace(team[0]);

  // Of two words that could each be a namespace, as in "web in shop", one that is nothing else is the namespace.
  const spaces = meanings.filter(({ all }) => findKind(all, 'Namespace').length > 0);
  const space = spaces.find(({ all }) => !all.some(isObject)) ?? spaces.at(-1);
  const candidates = [...new Set(findKind(space?.all ?? [], 'Namespace').map(({ name }) => name))];
  if (candidates.length > 1) return { reason: 'several', names: candidates };
  const [namespace = hints.given] = candidates;
  if (hints.given && namespace !== hints.given) return { reason: 'several', names: [hints.given, ...candidates] };

  const rest = meanings.filter((one) => one !== space);
  const objects = rest.filter(({ all }) => all.some(isObject));
  const others = rest.filter((one) => !objects.includes(one));
  if (objects.length > 1 || others.some(({ all }) => findKind(all, 'Namespace').length > 0))
    return { reason: 'several', names: words.map(({ text }) => text) };
  const extra: QuestionPlace = Object.assign({}, ...others.flatMap(({ all }) => all.slice(0, 1).map(toPlace)));
  const [object] = objects;
  if (!object) return { namespace, ...extra };
  const found = object.all.filter(
    (known) => isObject(known) && (!namespace || (known.namespace ?? namespace) === namespace),
  );
  if (found.length === 0) return describeMissingName(object.text, namespace, index);
  const chosen = chooseObject(object.text, found, hints.current);
  return 'reason' in chosen ? chosen : { ...extra, ...chosen };
}
