/* The part of api.h that draws, plays sound and reads input. */
#include "view/crowd.h"
#include "view/effects.h"

#include "platform/audio.h"
#include "platform/devices.h"
#include "platform/fonts.h"
#include "platform/images.h"
#include "platform/window.h"
