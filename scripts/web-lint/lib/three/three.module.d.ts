// The site imports Three.js from the system. Its types come from the npm package of that version.
export * from "three";
