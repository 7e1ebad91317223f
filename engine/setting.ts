/** How sure a fact is: the article says it, it follows from the hardware, or it is our choice. */
export type Grade = "stated" | "inferred" | "assumed";

/** What a setting can hold. All of it survives JSON. */
export type SettingValue = number | boolean | string | readonly number[] | readonly string[];

/** Values by the name of their setting. */
export type Settings = { readonly [name: string]: SettingValue };

/** The values that a setting accepts. */
export interface SettingKind<T> {
  /** The accepted values, in words. */
  readonly range: string;
  /** Checks a value, as typed or as found in JSON. Throws what is wrong and how to mend it. */
  parse(input: unknown): T;
  /** Whether a typed value names a file. Such a setting also has `parseFile`. */
  namesFile?(input: string): boolean;
  /** The value held by a file's text. */
  parseFile?(text: string): T;
}

/** One setting of a board. */
export interface SettingSpec<T> {
  readonly default: T;
  readonly kind: SettingKind<T>;
  /** How sure the default is. */
  readonly grade: Grade;
  readonly about: string;
  /** Changes how a game looks, and never how it goes. */
  readonly cosmetic?: boolean;
}

/** A description of each of a board's settings. */
export type SettingSpecs<S> = { readonly [Name in keyof S]: SettingSpec<S[Name]> };
