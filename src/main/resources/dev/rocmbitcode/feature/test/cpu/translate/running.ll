; Defines module.h's Running, and tells a debugger where in it HIP's four built-in variables are.
@rocm_cpu_running = dso_local global %s zeroinitializer, align 16, !dbg !10, !dbg !11, !dbg !12, !dbg !13

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug, globals: !{!10, !11, !12, !13})
!2 = !DIFile(filename: "running", directory: "")
!3 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!4 = !DICompositeType(tag: DW_TAG_structure_type, size: 96, elements: !{!5, !6, !7})
!5 = !DIDerivedType(tag: DW_TAG_member, name: "x", baseType: !3, size: 32)
!6 = !DIDerivedType(tag: DW_TAG_member, name: "y", baseType: !3, size: 32, offset: 32)
!7 = !DIDerivedType(tag: DW_TAG_member, name: "z", baseType: !3, size: 32, offset: 64)
!10 = !DIGlobalVariableExpression(var: !20, expr: !DIExpression(DW_OP_deref, DW_OP_plus_uconst, %s))
!11 = !DIGlobalVariableExpression(var: !21, expr: !DIExpression(DW_OP_plus_uconst, 24))
!12 = !DIGlobalVariableExpression(var: !22, expr: !DIExpression(DW_OP_plus_uconst, 36))
!13 = !DIGlobalVariableExpression(var: !23, expr: !DIExpression(DW_OP_plus_uconst, 48))
!20 = distinct !DIGlobalVariable(name: "threadIdx", scope: !1, type: !4, isLocal: false, isDefinition: true)
!21 = distinct !DIGlobalVariable(name: "blockIdx", scope: !1, type: !4, isLocal: false, isDefinition: true)
!22 = distinct !DIGlobalVariable(name: "blockDim", scope: !1, type: !4, isLocal: false, isDefinition: true)
!23 = distinct !DIGlobalVariable(name: "gridDim", scope: !1, type: !4, isLocal: false, isDefinition: true)
