#define EMPTY
#if  // error: [invalid-condition] expected a value
#elif EMPTY > 1  // error: [invalid-condition]
#elif 1.5  // error: [invalid-condition] not an integer
#elif 08  // error: [invalid-condition] not an integer
#elif L'ab'  // error: [invalid-condition] one character
#elif "text"  // error: [invalid-condition]
#elif N = 1  // error: [invalid-condition] '=='
#elif (1  // error: [invalid-condition] ')'
#elif 1 / 0  // error: [invalid-condition] division by zero
#elif sizeof(int) == 4  // error: [invalid-condition] not a function-like macro
#elif defined(  // error: [invalid-condition]
#else
#elif 1  // error: [unmatched-conditional] after '#else'
#endif
#endif  // error: [unmatched-conditional] no '#if'

#if 0
#nonsense ' @
#if 1 / 0
#endif
#endif trailing words are ignored

#ifndef EMPTY  // error: [unmatched-conditional] no '#endif'
