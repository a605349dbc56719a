// HIP's errors.
#include <utility>

#include "hip.h"

using namespace rocm_cpu;

namespace {

struct ErrorText {
  hipError_t error;
  const char* name;
  const char* meaning;
};

ErrorText error_text(hipError_t error) {
#define TEXT(error, meaning) {error, #error, meaning}
  static const ErrorText texts[] = {
      TEXT(hipSuccess, "no error"),
      TEXT(hipErrorInvalidValue, "invalid argument"),
      TEXT(hipErrorOutOfMemory, "out of memory"),
      TEXT(hipErrorInvalidConfiguration, "invalid configuration argument"),
      TEXT(hipErrorInvalidPitchValue, "invalid pitch argument"),
      TEXT(hipErrorInvalidSymbol, "invalid device symbol"),
      TEXT(hipErrorInvalidMemcpyDirection, "invalid copy direction for memcpy"),
      TEXT(hipErrorInvalidDeviceFunction, "invalid device function"),
      TEXT(hipErrorNoDevice, "no ROCm-capable device is detected"),
      TEXT(hipErrorInvalidDevice, "invalid device ordinal"),
      TEXT(hipErrorInvalidHandle, "invalid resource handle"),
      TEXT(hipErrorContextIsDestroyed, "the stream has been destroyed"),
      TEXT(hipErrorIllegalState, "the operation cannot be performed in the present state"),
      TEXT(hipErrorNotReady, "device not ready"),
      TEXT(hipErrorUnsupportedLimit, "limit is not supported on this architecture"),
      TEXT(hipErrorHostMemoryAlreadyRegistered, "the host memory is already registered"),
      TEXT(hipErrorHostMemoryNotRegistered, "the host memory is not registered"),
      TEXT(hipErrorPeerAccessAlreadyEnabled, "peer access is already enabled"),
      TEXT(hipErrorPeerAccessNotEnabled, "peer access has not been enabled"),
      TEXT(hipErrorIllegalAddress, "illegal memory access"),
      TEXT(hipErrorNotSupported, "operation not supported"),
      TEXT(hipErrorLaunchFailure, "unspecified launch failure"),
      TEXT(hipErrorCooperativeLaunchTooLarge, "too many blocks in cooperative launch"),
      TEXT(hipErrorStreamCaptureUnsupported, "operation not permitted when stream is capturing"),
      TEXT(hipErrorStreamCaptureInvalidated, "operation failed due to a previous error during capture"),
      TEXT(hipErrorStreamCaptureUnmatched, "the capture was not initiated in this stream"),
      TEXT(hipErrorStreamCaptureUnjoined, "capturing stream has unjoined work"),
      TEXT(hipErrorStreamCaptureImplicit, "operation would make the null stream depend on a capturing stream"),
      TEXT(hipErrorGraphExecUpdateFailure, "the graph cannot be updated"),
  };
  for (const ErrorText& text : texts) {
    if (text.error == error) return text;
  }
  return TEXT(hipErrorUnknown, "unknown error");
#undef TEXT
}

}  // namespace

hipError_t hipPeekAtLastError() { return last_error; }
hipError_t hipGetLastError() { return std::exchange(last_error, hipSuccess); }
const char* hipGetErrorName(hipError_t error) { return error_text(error).name; }
const char* hipGetErrorString(hipError_t error) { return error_text(error).meaning; }
