const MAX_DOCUMENTS = 500;
const MOST_CHARACTERS = 500_000;

/** Splits documents into batches that one short transaction can index. An oversized document is its own batch. */
export async function* batchDocuments<T>(
  all: Iterable<T> | AsyncIterable<T>,
  sizeOf: (one: T) => number,
): AsyncGenerator<T[]> {
  const batch: T[] = [];
  let size = 0;
  for await (const one of all) {
    if (batch.length === MAX_DOCUMENTS || (batch.length > 0 && size + sizeOf(one) > MOST_CHARACTERS)) {
      yield batch.splice(0);
      size = 0;
    }
    batch.push(one);
    size += sizeOf(one);
  }
  if (batch.length > 0) yield batch;
}
