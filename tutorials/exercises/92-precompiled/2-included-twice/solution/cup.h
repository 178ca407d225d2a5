#pragma once

struct cup { int millilitres; };
