"""The C++ front end. It knows nothing of GPUs: `context.Targets` is where a language on top has its say."""
