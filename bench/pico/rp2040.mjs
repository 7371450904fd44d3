// A Pico on rp2040js. Usage: node rp2040.mjs MODULES ROM UF2 PTY_FD
//
// Its USB serial port is the pseudo-terminal. It prints a line of JSON for each thing that happens, timed on the
// emulated clock, and takes "reset" on standard input. That clock never runs ahead of the real one.
import { readFileSync, readSync, writeSync } from "node:fs";
import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import { setImmediate, setTimeout } from "node:timers/promises";

const [modules, romFile, uf2File, ptyFd] = process.argv.slice(2);
const { ConsoleLogger, GPIOPinState, LogLevel, Simulator, USBCDC } = createRequire(`${modules}/`)("rp2040js");

const FLASH_START = 0x10000000;
const CYCLE_NS = 8;
const DATA_PIN = 0;
// Full-speed USB carries at most 19 packets of 64 bytes in a millisecond.
const PACKET_US = 1000 / 19;
// The LEDs take a pause of this length as the end of a frame, and a longer pulse than this as a one.
const LATCH_NS = 280_000;
const ONE_NS = 500;
const ERASE = 1;
const PROGRAM = 2;

// rp2040js warns of each read of a register that it lacks, and MicroPython makes a harmless one.
console.warn = () => {};

const report = (event) => console.log(JSON.stringify(event));

function flashWith(uf2) {
  const flash = new Uint8Array(16 * 1024 * 1024).fill(0xff);
  for (let at = 0; at < uf2.length; at += 512) {
    const [address, size] = [uf2.readUInt32LE(at + 12), uf2.readUInt32LE(at + 16)];
    flash.set(uf2.subarray(at + 32, at + 32 + size), address - FLASH_START);
  }
  return flash;
}

// rp2040js has no flash chip to write to, so the ROM's two routines for that become breakpoints, which we serve.
function loadRom(chip) {
  const rom = new Uint8Array(readFileSync(romFile));
  const view = new DataView(rom.buffer);
  for (let at = view.getUint16(0x14, true); view.getUint16(at, true); at += 4) {
    const code = { RE: ERASE, RP: PROGRAM }[String.fromCharCode(rom[at], rom[at + 1])];
    // BKPT code; BX LR
    if (code) view.setUint32(view.getUint16(at + 2, true) & ~1, 0x4770be00 | code, true);
  }
  chip.loadBootrom(new Uint32Array(rom.buffer));
  chip.onBreak = (code) => {
    const [offset, second, third] = chip.core.registers;
    if (code === ERASE) chip.flash.fill(0xff, offset, offset + second);
    else if (code === PROGRAM) for (let n = 0; n < third; n++) chip.flash[offset + n] &= chip.readUint8(second + n);
    else throw new Error(`The Pico crashed at 0x${chip.core.PC.toString(16)}.`);
  };
}

// Reads the data pin as a strip of LEDs would.
function watchStrip(chip, clock) {
  let edges = [];
  const latch = clock.createAlarm(() => {
    const bytes = new Uint8Array(edges.length / 16);
    const pulses = {};
    for (let n = 0; n < edges.length; n += 2) {
      const high = edges[n + 1] - edges[n];
      const bit = Number(high > ONE_NS);
      bytes[n >> 4] = (bytes[n >> 4] << 1) | bit;
      for (const [name, ns] of [[`T${bit}H`, high], [`T${bit}L`, edges[n + 2] - edges[n + 1]]]) {
        const [least, most] = pulses[name] ?? [ns, ns];
        if (ns) pulses[name] = [Math.min(least, ns), Math.max(most, ns)];
      }
    }
    report({ what: "strip", ms: clock.nanos / 1e6, data: Buffer.from(bytes).toString("hex"), pulses });
    edges = [];
  });
  chip.gpio[DATA_PIN].addListener((level, before) => {
    if (level !== GPIOPinState.High && before !== GPIOPinState.High) return;
    edges.push(clock.nanos);
    latch.schedule(LATCH_NS);
  });
}

// Returns a function that passes on what the Pi has written, if the Pico has room for a packet.
function connectUsb(chip, clock) {
  const usb = chip.usbCtrl;
  const serial = new USBCDC(usb);
  let room = null;
  serial.onDeviceConnected = () => report({ what: "connected", ms: clock.nanos / 1e6 });
  serial.onSerialData = (data) => {
    report({ what: "sent", ms: clock.nanos / 1e6, data: Buffer.from(data).toString("hex") });
    try {
      writeSync(Number(ptyFd), data);
    } catch (error) {
      if (error.code !== "EAGAIN") throw error;
    }
  };
  const deliver = () => {
    if (!room) return;
    const packet = Buffer.alloc(room.size);
    let length;
    try {
      length = readSync(Number(ptyFd), packet);
    } catch (error) {
      if (error.code === "EAGAIN") return;
      throw error;
    }
    report({ what: "received", ms: clock.nanos / 1e6, data: packet.toString("hex", 0, length) });
    usb.endpointReadDone(room.endpoint, packet.subarray(0, length), PACKET_US);
    room = null;
  };
  // rp2040js would answer with empty packets, which no real host sends.
  usb.onEndpointRead = (endpoint, size) => {
    if (endpoint !== serial.outEndpoint) return;
    room = { endpoint, size };
    deliver();
  };
  return deliver;
}

let resetting = false;
createInterface(process.stdin)
  .on("line", () => (resetting = true))
  .on("close", () => process.exit());

// Returns the flash, as it is at the next reset.
async function run(flash) {
  const { rp2040: chip, clock } = new Simulator();
  chip.logger = new ConsoleLogger(LogLevel.Error);
  loadRom(chip);
  chip.flash.set(flash);
  chip.core.PC = FLASH_START;
  const watchdog = chip.peripherals[0x40058];
  watchdog.onWatchdogTrigger = () => {
    resetting = true;
    watchdog.alarm.enable = false; // Or it would go off again at once, for ever.
  };
  watchStrip(chip, clock);
  const deliver = connectUsb(chip, clock);

  let due = performance.now();
  for (resetting = false; !resetting; ) {
    deliver();
    const end = clock.nanos + 1e6;
    while (clock.nanos < end && !resetting) {
      if (chip.core.waiting) clock.tick(Math.min(clock.nanosToNextAlarm || Infinity, end - clock.nanos));
      else clock.tick(chip.core.executeInstruction() * CYCLE_NS);
    }
    due = Math.max(due + 1, performance.now() - 2);
    await (due > performance.now() ? setTimeout(1) : setImmediate());
  }
  report({ what: "reset", ms: clock.nanos / 1e6 });
  return chip.flash;
}

for (let flash = flashWith(readFileSync(uf2File)); ; ) flash = await run(flash);
