// Compresses the engine as far as it will go, to keep the page under 3.5 MB.
// Usage: node pack.js ENGINE.wasm ENGINE.wasm.gz

import { readFileSync, writeFileSync } from "node:fs";

import { gzipAsync } from "@gfx/zopfli";
import binaryen from "binaryen";

import { orderBySimilarity } from "./order-functions.js";

const HEADER_LENGTH = 8;
const CUSTOM_SECTION = 0;
const EXPORT_SECTION = 7;
const CODE_SECTION = 10;
const FUNCTION_NAMES_SUBSECTION = 1;
/** Inlining a larger function into its only caller leaves less that gzip can match. */
const MAX_INLINED_SIZE = 20;
const USED_EXPORTS = ["memory", "room", "serve"];

/** Reads the parts of WebAssembly's binary format, one after another. */
class WasmReader {
  /** @param {Buffer} bytes */
  constructor(bytes) {
    this.bytes = bytes;
    this.offset = 0;
  }

  /** Reads an unsigned LEB128 number: seven bits to a byte, with the top bit set on all but the last. */
  readNumber() {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = this.bytes[this.offset];
      this.offset++;
      value += (byte & 0x7f) * 2 ** shift;
      if (byte < 0x80) return value;
    }
  }

  /** Reads a length, and returns that many of the bytes that follow it. */
  readSizedBytes() {
    const length = this.readNumber();
    const start = this.offset;
    this.offset += length;
    return this.bytes.subarray(start, this.offset);
  }
}

/**
 * Writes an unsigned LEB128 number.
 * @param {number} value
 * @returns {Buffer}
 */
function writeNumber(value) {
  if (value < 0x80) return Buffer.of(value);
  return Buffer.concat([Buffer.of(0x80 | (value & 0x7f)), writeNumber(value >> 7)]);
}

/**
 * Joins some bytes, after their length.
 * @param {Buffer[]} parts
 */
function writeSized(parts) {
  const bytes = Buffer.concat(parts);
  return Buffer.concat([writeNumber(bytes.length), bytes]);
}

/**
 * Returns a whole export section that holds only the exports that the page uses.
 * @param {Buffer} sectionBody
 */
function usedExportsSection(sectionBody) {
  const reader = new WasmReader(sectionBody);
  const exportCount = reader.readNumber();
  const usedExports = [];
  for (let index = 0; index < exportCount; index++) {
    const start = reader.offset;
    const name = reader.readSizedBytes().toString();
    // Skip its kind, and then its index.
    reader.readNumber();
    reader.readNumber();
    if (USED_EXPORTS.includes(name)) usedExports.push(sectionBody.subarray(start, reader.offset));
  }
  const body = writeSized([writeNumber(usedExports.length), ...usedExports]);
  return Buffer.concat([Buffer.of(EXPORT_SECTION), body]);
}

/**
 * Drops what the workbook readers' libraries leave for wasm-bindgen, which the page doesn't use.
 * @param {Buffer} module
 */
function withoutBindings(module) {
  const reader = new WasmReader(module.subarray(HEADER_LENGTH));
  const parts = [module.subarray(0, HEADER_LENGTH)];
  while (reader.offset < reader.bytes.length) {
    const start = reader.offset;
    const sectionId = reader.readNumber();
    const sectionBody = reader.readSizedBytes();
    if (sectionId === EXPORT_SECTION) {
      parts.push(usedExportsSection(sectionBody));
    } else if (sectionId !== CUSTOM_SECTION) {
      parts.push(reader.bytes.subarray(start, reader.offset));
    }
  }
  return Buffer.concat(parts);
}

/**
 * Opens a module for changes that use no feature which Safari 16.4 lacks.
 * @param {Buffer} bytes
 */
function readModule(bytes) {
  const { Features } = binaryen;
  const module = binaryen.readBinary(bytes);
  module.setFeatures(
    Features.MutableGlobals |
      Features.SIMD128 |
      Features.BulkMemory |
      Features.BulkMemoryOpt |
      Features.NontrappingFPToInt |
      Features.SignExt |
      Features.ReferenceTypes |
      Features.Multivalue,
  );
  return module;
}

/** @param {Buffer} bytes */
function shrink(bytes) {
  const module = readModule(bytes);
  binaryen.setOptimizeLevel(2);
  binaryen.setShrinkLevel(2);
  binaryen.setOneCallerInlineMaxSize(MAX_INLINED_SIZE);
  module.optimize();
  return Buffer.from(module.emitBinary());
}

/** @param {Buffer} module */
function functionBodies(module) {
  const sections = new WasmReader(module.subarray(HEADER_LENGTH));
  while (sections.readNumber() !== CODE_SECTION) sections.readSizedBytes();
  const code = new WasmReader(sections.readSizedBytes());
  return Array.from({ length: code.readNumber() }, () => code.readSizedBytes());
}

/**
 * Puts like functions side by side. Binaryen can sort them only by name, so each is first named
 * after its place. The names are not written out again.
 * @param {Buffer} bytes
 */
function reorderFunctions(bytes) {
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(bytes));
  const firstIndex = imports.filter(({ kind }) => kind === "function").length;
  const names = [];
  for (const [place, index] of orderBySimilarity(functionBodies(bytes)).entries()) {
    const name = Buffer.from(`f${String(place).padStart(7, "0")}`);
    names[index] = Buffer.concat([writeNumber(firstIndex + index), writeSized([name])]);
  }
  const nameSection = writeSized([
    writeSized([Buffer.from("name")]),
    Buffer.of(FUNCTION_NAMES_SUBSECTION),
    writeSized([writeNumber(names.length), ...names]),
  ]);
  const module = readModule(Buffer.concat([bytes, Buffer.of(CUSTOM_SECTION), nameSection]));
  module.runPasses(["reorder-functions-by-name"]);
  return module.emitBinary();
}

const [inputPath, outputPath] = process.argv.slice(2);
const module = reorderFunctions(shrink(withoutBindings(readFileSync(inputPath))));
// Zopfli writes gzip a twentieth smaller than gzip itself can.
const compressed = await gzipAsync(module, { numiterations: 2 });
writeFileSync(outputPath, compressed);
