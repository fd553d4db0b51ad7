// How an incident's alerts are shown on its card and in its pages.
import { truncate } from '@dod/channels';
import type { Language } from '@dod/runtime';
import type { AlertPayload } from '../../notification-payload.ts';
import { messages } from './messages.ts';

/** These say how an alert was collected, or repeat the rest of the card. */
const OMITTED_LABEL =
  /^(?:alertname|severity|cluster|prometheus|prometheus_replica|endpoint|metrics_path|uid|id|__.*)$/;
const LABEL_CHARACTERS = 200;

function formatStatus({ status, silenced }: AlertPayload, language: Language): string {
  if (status === 'firing' && !silenced) return '';
  return `[${messages.alertStatuses[silenced ? 'silenced' : status === 'expired' ? 'expired' : 'resolved'][language]}] `;
}

/** The alert's name and summary, and then its description and value, if it has them. */
export function formatAlertLines(alert: AlertPayload, language: Language): string[] {
  const { name, summary, description, value } = alert;
  const heading = `• ${formatStatus(alert, language)}${name}${summary ? `: ${summary}` : ''}`;
  return [heading, description, value ? messages.value(value)[language] : ''].filter(Boolean);
}

/** The labels whose values the alert's own words and the title do not give. */
export function formatUnmentionedAlertLabels({ labels, summary, description }: AlertPayload, title: string): string {
  const words = new Set(`${title} ${summary} ${description}`.split(/[\s,()"']+|[.:](?=\s|$)/));
  const others = Object.entries(labels).filter(([name, value]) => !OMITTED_LABEL.test(name) && !words.has(value));
  return truncate(others.map(([name, value]) => `${name}=${value}`).join(', '), LABEL_CHARACTERS);
}
