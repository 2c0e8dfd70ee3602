// The doctor's schema builders, with types. A record is then described once: its type is read from its schema.
import type { Schema } from "../schema/schema.ts";
import * as untyped from "../schema/schema.ts";

export interface SchemaOf<Value> extends Schema {
  /** Never set: it only carries the type. */
  readonly value?: Value;
}

export type TypeOf<S> = S extends SchemaOf<infer Value> ? Value : never;

export type Fields<Schemas> = { readonly [Name in keyof Schemas]: TypeOf<Schemas[Name]> };

interface Builders {
  readonly text: SchemaOf<string>;
  readonly passage: SchemaOf<string>;
  readonly integer: SchemaOf<number>;
  readonly flag: SchemaOf<boolean>;
  oneOf<const Word extends string>(...words: Word[]): SchemaOf<Word>;
  orNull<Value>(schema: SchemaOf<Value>): SchemaOf<Value | null>;
  listOf<Item>(items: SchemaOf<Item>): SchemaOf<readonly Item[]>;
  record<Needed, Optional>(required: Needed, optional?: Optional): SchemaOf<Fields<Needed> & Partial<Fields<Optional>>>;
}

export const { text, passage, integer, flag, oneOf, orNull, listOf, record } = untyped as Builders;
