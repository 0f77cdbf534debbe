// The calling convention of OpenGL's functions.
#pragma once

#ifdef _WIN32
#define BUTAI_GL_CALL __stdcall
#else
#define BUTAI_GL_CALL
#endif
