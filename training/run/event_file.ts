// TensorBoard's file format: `Event` protocol buffers, each framed as a TFRecord.

/** The numbers of the fields in use, from TensorFlow's `event.proto` and `summary.proto`. */
const EVENT = { wallTime: 1, step: 2, fileVersion: 3, summary: 5, sessionLog: 7 };
const SUMMARY = { value: 1 };
const VALUE = { tag: 1, simpleValue: 2 };
const SESSION_LOG = { status: 1 };
const SESSION_START = 1;
const WIRE_TYPE = { varint: 0, fixed64: 1, bytes: 2, fixed32: 5 };

/** What a file begins with. A TensorBoard that is running then drops what an earlier file gave it. */
export function headerRecords(wallTime: number): number[] {
  const start = delimited(EVENT.sessionLog, integer(SESSION_LOG.status, SESSION_START));
  return [
    ...record(wallTime, 0, delimited(EVENT.fileVersion, utf8("brain.Event:2"))),
    ...record(wallTime, 0, start),
  ];
}

/** Some scalars, by their tags. `wallTime` is in seconds since 1970. */
export function scalarsRecord(
  wallTime: number,
  step: number,
  scalars: readonly (readonly [tag: string, value: number])[],
): number[] {
  const values = scalars.flatMap(([tag, value]) =>
    delimited(SUMMARY.value, [
      ...delimited(VALUE.tag, utf8(tag)),
      ...key(VALUE.simpleValue, WIRE_TYPE.fixed32),
      ...bytesOf(Float32Array.of(value)),
    ])
  );
  return record(wallTime, step, delimited(EVENT.summary, values));
}

function record(wallTime: number, step: number, what: readonly number[]): number[] {
  const event = [
    ...key(EVENT.wallTime, WIRE_TYPE.fixed64),
    ...bytesOf(Float64Array.of(wallTime)),
    ...integer(EVENT.step, step),
    ...what,
  ];
  const length = bytesOf(Uint32Array.of(event.length, 0));
  return [...length, ...maskedCrc(length), ...event, ...maskedCrc(event)];
}

/** CRC-32C, which is not the CRC-32 of zlib, rotated and offset as TFRecord has it. */
function maskedCrc(bytes: readonly number[]): number[] {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = crc >>> 1 ^ (crc & 1 ? 0x82f63b78 : 0);
  }
  crc = ~crc;
  return bytesOf(Uint32Array.of((crc >>> 15 | crc << 17) + 0xa282ead8));
}

function integer(field: number, value: number): number[] {
  return [...key(field, WIRE_TYPE.varint), ...varint(value)];
}

function delimited(field: number, bytes: readonly number[]): number[] {
  return [...key(field, WIRE_TYPE.bytes), ...varint(bytes.length), ...bytes];
}

function key(field: number, wireType: number): number[] {
  return varint(field << 3 | wireType);
}

/** It divides, since a run's steps may need more than the 32 bits that a shift keeps. */
function varint(value: number): number[] {
  return value < 128 ? [value] : [128 + value % 128, ...varint(Math.floor(value / 128))];
}

function utf8(text: string): number[] {
  return [...new TextEncoder().encode(text)];
}

function bytesOf({ buffer }: ArrayBufferView): number[] {
  return [...new Uint8Array(buffer)];
}
