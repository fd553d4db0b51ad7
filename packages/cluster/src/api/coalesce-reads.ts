/**
 * Lets concurrent callers share reads of one key. A read that has already begun may predate what a new caller was told
 * of, so all who arrive while it runs share the next one instead.
 */
export function createReadCoalescer(): <T>(key: string, read: () => Promise<T>) => Promise<T> {
  const reads = new Map<string, { running: Promise<unknown>; next?: Promise<unknown> }>();

  function begin<T>(key: string, read: () => Promise<T>): Promise<T> {
    const running = read().finally(() => {
      if (!reads.get(key)?.next) reads.delete(key);
    });
    reads.set(key, { running });
    return running;
  }

  return <T>(key: string, read: () => Promise<T>) => {
    const current = reads.get(key);
    if (!current) return begin(key, read);
    const again = (): Promise<T> => begin(key, read);
    current.next ??= current.running.then(again, again);
    return current.next as Promise<T>;
  };
}
