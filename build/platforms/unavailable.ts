/** This machine cannot stand in for that system. The message says why. */
export class Unavailable extends Error {}
