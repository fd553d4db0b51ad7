export interface TracingOptions {
  traces: { url: string; headers: Record<string, string>; content: boolean };
  service: string;
  /** A secret that all copies share. It keeps the traces of two installations apart. */
  key: string;
  redact(this: void, text: string, name?: string): string;
  onError(this: void, reason: string): void;
}

/** Starts to send spans. Returns the way to send the last of them and stop. */
export async function startTracing(options: TracingOptions): Promise<() => Promise<void>> {
  const { startTracer } = await import('./opentelemetry-tracer.ts');
  return startTracer(options);
}
