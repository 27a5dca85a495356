/* The built-in tables already declare what a compiler's copy of this header does. */
