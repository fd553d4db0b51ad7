import type { ClusterEvent, ClusterObject, Kind, Log, NodeOutput, Observed, Pod, Ref } from '@dod/cluster';
import { type LogLine, partsOf } from '@dod/logs';
import { LONGEST_QUOTE, type Quote } from '@dod/observations';
import type { Action } from '@dod/procedures';
import type { Measured, Query } from './metrics/measure.ts';
import type { Reader } from './reader.ts';
import type { Rollout } from './signs/rollout.ts';
import type { Trouble } from './signs/troubles.ts';
import type { Located } from './stages/locate.ts';
import type { Patient } from './stages/patients.ts';
import type { Text } from './words/text.ts';

/** An abnormal workload. */
export interface Suspect extends Patient {
  /** The ailing pods that best show the fault: those of the current revision, if its containers are failing. */
  examined: Pod[];
  /** The latest change of its pods' spec, if that was recent. */
  rollout: Rollout | undefined;
}

/** All that was read. As in the cluster model, `undefined` means not known. */
export interface Scene extends Located {
  suspects: Suspect[];
  suspectOf(this: void, workload: Ref): Suspect | undefined;
  listed: Reader['listed'];
  nodeOutputs: NodeOutput[];
  /** Only where there is a Prometheus. */
  measured?: Measured | undefined;
  /** Oldest first. */
  eventsOf(object: ClusterObject): ClusterEvent[] | undefined;
  /** The logs of a container's latest failed runs, or of its unready one. Only a few pods of each suspect have any. */
  logsOf(pod: Pod, container: string): Log[];
  /** Every log that was read of a workload, whether its pods are failing or Ready. */
  heardFrom(this: void, patient: Patient): Log[];
  /** The errors of its calls to others that ended it, or that go on and on. */
  troublesOf(this: void, patient: Patient): Trouble[];
}

export interface Advice {
  action: Text;
  /** kubectl's arguments. */
  kubectl?: string;
  risk?: Text;
}

/** A possible finding. For each resource the most confident one wins. */
export interface Hypothesis {
  cause: string;
  resource: Ref;
  /** The one container that it is about. */
  container?: string;
  confidence: number;
  /** It only describes the trouble, so it gives way to any hypothesis that explains it. */
  fallback?: true;
  rootCause: Text;
  evidence: Quote[];
  /** The most useful first. */
  advice: Advice[];
  /** Only what addresses the cause. */
  fix?: Action[];
  /** Other resources whose trouble follows from this. Their own findings are folded into this one. */
  affects?: Ref[];
  /** As `affects`, but one that has a specific fault of its own keeps its finding. */
  disturbs?: Ref[];
  /** The Services or workloads that it keeps from answering, though their pods may be Ready. Their callers are affected. */
  cutsOff?: Ref[];
  /** What tells this fault from another of the same cause, such as a key or a port. It must not vary with time. */
  detail?: string | undefined;
}

/** A pure function from what was read to possible causes. */
export interface Analyzer {
  /** Further kinds that it needs listed, in a suspect's namespace. */
  reads?(suspect: Patient): Kind[];
  /**
   * Kinds to list in the scope's namespace, whether or not a workload is abnormal. An identity that may read only its
   * namespace goes without the cluster-wide ones, and its report is still complete.
   */
  surveys?(located: Located): Kind[];
  /** Further objects whose events it needs. It is asked once the lists have arrived. */
  watches?(located: Located, listed: Reader['listed']): ClusterObject[];
  /** What it wants from Prometheus. It is asked once the cluster has been read. */
  measures?(scene: Scene): Query[];
  /** It may conclude about any object. With a target, only what is the target or `affects` it is reported. */
  analyze(scene: Scene): Hypothesis[];
  /** What it rules out by finding nothing, provided that the scene holds enough to tell. */
  rulesOut?: { what: Text; when(scene: Scene): boolean };
}

/** Quotes of an observation, leaving out what is not known. */
export function quote(from: Observed | undefined, ...words: (string | null | undefined)[]): Quote[] {
  return words.flatMap((one) => (from && one ? [{ observation: from.observation, words: one }] : []));
}

const END_OF_MESSAGE = 200;

/** A long line is quoted by its start. Its reason often lies beyond that: at the end of the message, or in a field. */
function beyondStart({ raw, message, subjects = [] }: LogLine): string[] {
  const start = raw.trim().slice(0, LONGEST_QUOTE);
  const ending = message.slice(-END_OF_MESSAGE).replace(/^\p{Cs}/u, '');
  const values = subjects.map((pair) => pair.slice(pair.indexOf('=') + 1));
  return [ending, ...values].filter((words) => !start.includes(words) && raw.includes(words)).slice(0, 2);
}

/** Quotes of every line that a message was put together from. */
export const quoteLine = (from: Observed | undefined, line: LogLine | undefined): Quote[] =>
  (line ? partsOf(line) : []).flatMap((part) => quote(from, part.raw, ...beyondStart(part)));
