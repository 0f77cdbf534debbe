#pragma once

/// How often operator new has been called.
long AllocationCount();
