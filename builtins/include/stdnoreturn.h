#pragma once
#define __noreturn_is_defined 1
#define noreturn _Noreturn
