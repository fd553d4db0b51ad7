// Reads the JSON of a custom resource, whose shape nothing guarantees.
import { isJsonObject, type JsonObject } from '@dod/cluster';

export const getJsonField = (value: unknown, ...path: string[]): unknown =>
  path.reduce((from, key) => (isJsonObject(from) ? from[key] : undefined), value);

export function getStringField(value: unknown, ...path: string[]): string | undefined {
  const field = getJsonField(value, ...path);
  if (typeof field === 'number' || typeof field === 'boolean') return String(field);
  return typeof field === 'string' && field !== '' ? field : undefined;
}

export function getTimeField(value: unknown, ...path: string[]): Date | undefined {
  const time = Date.parse(getStringField(value, ...path) ?? '');
  return Number.isNaN(time) ? undefined : new Date(time);
}

/** The objects in a field, whether it holds one or a list. */
export const toJsonObjectList = (value: unknown): JsonObject[] => [value].flat().filter(isJsonObject);

/** Every object at any depth, with the key that it is under and the object that has that key. */
export function listNestedJsonObjects(parent: JsonObject): { key: string; fields: JsonObject; parent: JsonObject }[] {
  return Object.entries(parent).flatMap(([key, value]) =>
    toJsonObjectList(value).flatMap((fields) => [{ key, fields, parent }, ...listNestedJsonObjects(fields)]),
  );
}
