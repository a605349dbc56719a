class Service@N@ {
 public:
  Service@N@() : handle_(FABRIC_SERVICE@N@_NULL) {}
  Service@N@(Fabric_Group group, const char* name) { Fabric_Open@N@(group, name, 0, &handle_); }
  virtual ~Service@N@() { Fabric_Close@N@(&handle_); }

  virtual Fabric_Request send(const void* buffer, int count, Fabric_Layout layout, int destination) const {
    Fabric_Request request;
    Fabric_Send@N@(handle_, buffer, count, layout, destination, 0, &request);
    return request;
  }

  virtual Fabric_Status receive(void* buffer, int count, Fabric_Layout layout, int origin) const {
    Fabric_Status status;
    Fabric_Receive@N@(handle_, buffer, count, layout, origin, 0, &status);
    return status;
  }

  virtual bool query(int key, void* value) const {
    int found = 0;
    return Fabric_Query@N@(handle_, key, value, &found) != FABRIC_SERVICE@N@_ERROR && found;
  }

 private:
  Fabric_Service@N@ handle_;
};

